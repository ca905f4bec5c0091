// The optional clock. The server keeps the time; this only shows it.
import { find, on } from "./dom";
import { ask, attempt } from "./server";

function format(seconds: number): string {
  const two = (n: number) => String(Math.floor(n)).padStart(2, "0");
  const hours = seconds >= 3600 ? `${Math.floor(seconds / 3600)}:` : "";
  return `${hours}${two((seconds / 60) % 60)}:${two(seconds % 60)}`;
}

export function startClock(problem: string): void {
  const clock = find("#clock");
  const path = `/api/clocks/${problem.split("/").map(encodeURIComponent).join("/")}`;
  const target = Number(clock.dataset.target);
  let started = clock.dataset.elapsed ? Date.now() - Number(clock.dataset.elapsed) : undefined;

  function draw(): void {
    const seconds = started === undefined ? 0 : (Date.now() - started) / 1000;
    clock.hidden = started === undefined;
    find("#clock-start").hidden = !clock.hidden;
    clock.classList.toggle("late", seconds > target);
    find("strong", clock).textContent = format(seconds);
  }
  find("#clock-target").textContent = `/ ${format(target)}`;
  draw();
  setInterval(draw, 500);

  const switchTo = (running: boolean) => (button: HTMLElement) =>
    attempt(button, find("#run-status"), async () => {
      await ask(running ? "PUT" : "DELETE", path);
      started = running ? Date.now() : undefined;
      draw();
      find(running ? "#clock-stop" : "#clock-start").focus();
    });
  on("click", "#clock-start", switchTo(true));
  on("click", "#clock-stop", switchTo(false));
  document.addEventListener("submitted", () => (started = undefined));
}
