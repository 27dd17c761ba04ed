// The round page of a game that has no script of its own: plain forms, and only Python's sums.
import { startRound } from "./main.js";

startRound({ pad: () => null, points: () => null });
