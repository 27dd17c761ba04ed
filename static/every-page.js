// What every page runs before it is drawn. It is served joined, as a classic script, so old browsers run it too.
import "./guard.js";
import "./clock.js";
