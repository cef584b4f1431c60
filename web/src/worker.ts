import { fleets } from "./fleets/solver.js";
import { levels, plays } from "./levels/solver.js";
import { problems } from "./problems/solver.js";
import { routes } from "./routes/solver.js";
import { serve } from "./search/serve.js";

serve({ routes, fleets, levels, plays, problems });
