import { startCheck } from "../../round/check.js";
import { pendorcho } from "./game.js";

startCheck(pendorcho);
