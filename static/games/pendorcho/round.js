import { startRound } from "../../round/main.js";
import { pendorcho } from "./game.js";

startRound(pendorcho);
