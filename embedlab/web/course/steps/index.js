// The table that names all steps. Their order, titles and reading are in reading.html.

import { counts } from "./counts.js";
import { chance, pointwise, positive, probability } from "./pmi.js";
import { plantedTest, ratings, realText, report } from "./real-text.js";
import { contextSmoothing, discounting, emptyCells, once } from "./side-trips.js";
import { rare, smoothing } from "./smoothing.js";
import { cosines, decomposition } from "./vectors.js";
import { puLearning, zeros } from "./zeros.js";

/** Under each `step` of a link. @type {Record<string, () => import("./material.js").Scene>} */
export const SCENES = {
  counts,
  probability,
  chance,
  pmi: pointwise,
  ppmi: positive,
  neighbours: cosines,
  rare,
  lambda: smoothing,
  svd: decomposition,
  real: realText,
  ratings,
  test: plantedTest,
  report,
  once,
  contexts: contextSmoothing,
  discount: discounting,
  empty: emptyCells,
  zeros,
  pu: puLearning,
};
