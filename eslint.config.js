import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];
const STORAGE = ["localStorage", "sessionStorage", "indexedDB"];
// A folder of the page imports only from itself and from those before it.
const LAYERS = ["state", "words", "gateway", "mirror", "browser", "kit", "views"];

function layer(name, index) {
  const regex = `^(\\.\\./)+(${LAYERS.slice(index + 1).join("|")})/`;
  const message = `The order is ${LAYERS.join(", ")}.`;
  return {
    files: [`clients/web/${name}/**/*.js`],
    rules: { "no-restricted-imports": ["error", { patterns: [{ regex, message }] }] },
  };
}

export default [
  js.configs.recommended,
  { files: ["tests/**/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["clients/web/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Text stays text: use kit/dom.js." })),
      ],
      "no-restricted-globals": [
        "error",
        ...STORAGE.map((name) => ({ name, message: "An agent's shell can read what is stored." })),
      ],
    },
  },
  ...LAYERS.slice(0, -1).map(layer),
  { files: ["clients/web/worker.js"], languageOptions: { globals: globals.serviceworker } },
];
