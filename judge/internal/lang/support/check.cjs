// Checks an answer's syntax. node --check would pass anything at all once it has seen an import statement.
const vm = require("vm");
const filename = process.argv[2];
const code = require("fs").readFileSync(filename, "utf8").replace(/^#!/, "//");

const asScript = () => vm.compileFunction(code, ["exports", "require", "module"], { filename });
const asModule = () => new vm.SourceTextModule(code, { identifier: filename });
const [likely, other] = /\.mjs$/.test(filename) || /^\s*(import|export)\s/m.test(code) ? [asModule, asScript] : [asScript, asModule];

Error.stackTraceLimit = 0; // this file is no part of the answer
try {
  other();
} catch (_) {
  likely();
}
