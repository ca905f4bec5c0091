// Runs one program through each of paiza.io's npm clients, and prints what they return as JSON.
const [url, apiKey, language, source, input] = process.argv.slice(2);
if (new URL(url).hostname !== "127.0.0.1") throw new Error("this test runs on loopback only");

// Both default to the real service, so these two lines come before any call.
require("paiza-io/src/config").base_url = url;
require("@s10akir/node-paiza-io/dist/constants").BASE_URL = url;

const paizaIO = require("node:util").promisify(require("paiza-io"));
const PaizaIO = require("@s10akir/node-paiza-io");

async function main() {
  const options = { api_key: apiKey, retry_get_status_time: 20, max_get_status_loop: 5000 };
  const { http_response, ...callbacks } = await paizaIO(language, source, input, options);
  const refusal = await paizaIO("cobble", source, input, options).catch((error) => error.paizaIoMessage);

  const runner = await new PaizaIO({ apiKey }).createRunner({ language, sourceCode: source, input });
  while (await runner.checkRunning()) await new Promise((resolve) => setTimeout(resolve, 20));
  console.log(JSON.stringify({ callbacks, refusal, promises: await runner.getDetails() }));
}

main();
