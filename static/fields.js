// Edits the form through its own fields: typed notation, and how a hand ended.

export function edit(form, changed) {
  const fields = [...form.querySelectorAll("#fields :is(input, textarea)")];
  const isTick = (field) => field.type === "radio" || field.type === "checkbox";
  // The tick that came with the closer, and goes with them if they were a slip.
  const onlyCloser = () => {
    const ticks = form.querySelectorAll("[name=took_pendorcho]:checked");
    return ticks.length === 1 && ticks[0].value === form.querySelector("[name=closed_by]:checked")?.dataset.side ? ticks[0] : null;
  };
  let ticked = onlyCloser();

  form.addEventListener("input", ({ target }) => {
    // The closer's team must have taken the pendorcho, so that is ticked for them.
    if (target.name === "closed_by") {
      if (ticked) ticked.checked = false;
      const team = form.querySelector(`[name=took_pendorcho][value="${target.dataset.side}"]`);
      ticked = team && !team.checked ? team : null;
      if (ticked) ticked.checked = true;
    } else if (target === ticked) ticked = null;
    for (const old of form.querySelectorAll(".messages")) old.remove();
    target.removeAttribute("aria-invalid");
    changed(isTick(target) ? 0 : 400);
  });

  return {
    snapshot: () => fields.map((field) => (isTick(field) ? field.checked : field.value)),
    restore(saved) {
      fields.forEach((field, i) => (field[isTick(field) ? "checked" : "value"] = saved[i]));
      ticked = onlyCloser();
    },
  };
}
