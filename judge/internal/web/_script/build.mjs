// Bundles the script into ../assets, beside the licences of the packages that end up in it.
// With --check it writes nothing, and fails if the committed files are out of date.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const { outputFiles, metafile } = await build({
  entryPoints: ["page.ts"],
  bundle: true,
  minify: true,
  target: "es2022",
  banner: { js: "// Built by `make editor` from ../_script. Includes CodeMirror: see licences.txt." },
  metafile: true,
  write: false,
});

const packages = new Set(Object.keys(metafile.inputs).map((path) => /^node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1]));
packages.delete(undefined);
const licences = [...packages].sort().map((name) => {
  const read = (file) => readFileSync(`node_modules/${name}/${file}`, "utf8");
  return `== ${name} ${JSON.parse(read("package.json")).version} ==\n\n${read("LICENSE").trim()}\n`;
});

const files = {
  "../assets/page.js": outputFiles[0].text,
  "../assets/licences.txt": ["page.js includes these packages.\n", ...licences].join("\n"),
};
for (const [path, text] of Object.entries(files)) {
  if (!process.argv.includes("--check")) {
    writeFileSync(path, text);
  } else if (readFileSync(path, "utf8") !== text) {
    console.error(`${path} is out of date: run \`make editor\` and commit the result.`);
    process.exitCode = 1;
  }
}
