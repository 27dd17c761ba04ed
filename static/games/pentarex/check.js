import { startCheck } from "../../round/check.js";
import { pentarex } from "./game.js";

startCheck(pentarex);
