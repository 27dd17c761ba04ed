// Starts the round page for Pendorcho, with the whole hand on one screen.
import { startRound } from "../../round/main.js";
import { Camera } from "../../round/pictures/camera.js";
import { pendorcho } from "./game.js";
import { entryCounts, handSheet, teamMelds } from "./hand-sheet.js";

startRound({ ...pendorcho, sheet: { figures: handSheet, cards: teamMelds, counts: entryCounts }, Camera });
