"""A sheet as text, CSV, JSON, a chart or a PDF."""
