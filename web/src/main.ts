import "#page/common.css";
import "./ui/controls.css";
import "./shell/shell.css";
import "./board/board.css";
import { fleets } from "./fleets/view.js";
import { levels } from "./levels/view.js";
import { problems } from "./problems/view.js";
import { routes } from "./routes/view.js";
import { startShell } from "./shell/shell.js";

startShell([routes, fleets, levels, problems]);
