// The engine's thread. The first message is the compiled game, and each later one a question.

import { answer, initSync } from "./hypertac.js";

onmessage = ({ data }) => {
  if (typeof data === "string") answer(data);
  else initSync({ module: data });
};
