// A submission's result, redrawn by the server as its rows come in.
import { announce, find, on, pause, place } from "./dom";
import { explain, insist } from "./server";

let latest = 0;

/** Shows a submission in #result until it is judged, or until another takes its place. */
export async function follow(id: string, query = ""): Promise<void> {
  const turn = ++latest;
  const wanted = () => turn === latest;
  const status = find("#result-status");
  try {
    for (;;) {
      const html = await insist(`/page/results/${id}?${query}`, status, wanted);
      if (!wanted()) return;
      place(find("#result"), html);
      const { seen, spoken = "" } = find(".result").dataset;
      if (seen === undefined) return announce(spoken);
      query = `seen=${encodeURIComponent(seen)}`;
      await pause(100); // ten pictures a second are live enough
    }
  } catch (error) {
    if (wanted()) explain(error, status);
  }
}

export function startResult(): void {
  const running = document.querySelector<HTMLElement>(".result[data-seen]");
  if (running) void follow(running.dataset.id ?? "");

  on<HTMLAnchorElement>("click", ".result a.outcome", async (link, event) => {
    event.preventDefault();
    await follow(find(".result").dataset.id ?? "", link.search.slice(1));
    document.querySelector<HTMLElement>(".result .failure")?.focus();
  });
}
