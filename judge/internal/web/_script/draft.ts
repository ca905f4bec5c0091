// The answer being written: its language, its starter, and the copy that the browser keeps.
import { all, find, on, wording } from "./dom";
import { Editor } from "./editor";

const maxSource = 1 << 20;

/** Drafts are kept for each user, as a school's computers are shared. */
const keyOf = (name: string) => `judge:${JSON.stringify([document.body.dataset.user, name])}`;

export function recall(name: string): string | null {
  try {
    return localStorage.getItem(keyOf(name));
  } catch {
    return null;
  }
}

/** Returns false when the browser's storage is full or turned off. */
export function keep(name: string, value: string): boolean {
  try {
    localStorage.setItem(keyOf(name), value);
    return true;
  } catch {
    return false;
  }
}

/** Reads a file as people save them: UTF-16 by its mark, else UTF-8 if it is that, else Shift_JIS. */
function decode(bytes: Uint8Array): string {
  const marked = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(marked, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("shift_jis").decode(bytes);
  }
}

export class Draft {
  private readonly menu = find<HTMLSelectElement>("#language");
  private readonly editor = new Editor(find("#editor"), () => this.save());

  /** problem is "" in the playground. */
  constructor(private readonly problem: string) {
    const sent = document.querySelector<HTMLElement>("#reopened")?.dataset;
    const wanted = [sent?.language, recall(`language of ${problem}`), recall("language")];
    this.choose(wanted.find((id) => this.options.some((option) => option.value === id)) ?? this.menu.value);
    if (sent) {
      this.replace(sent.source ?? "");
      history.replaceState(null, "", location.pathname); // or a reload would undo the edits that follow
    }

    on("change", "#language", () => {
      this.choose(this.menu.value);
      this.keepLanguage();
    });
    on("click", "#reset", () => this.replace(this.chosen.starter ?? ""));
    on("click", "#undo", () => this.editor.undo());
    on("click", "#open", () => find("#file").click());
    on<HTMLInputElement>("change", "#file", (input) => this.load(input));
  }

  get answer(): { problem: string; language: string; source: string } {
    return { problem: this.problem, language: this.menu.value, source: this.editor.text };
  }

  private get options(): HTMLOptionElement[] {
    return all<HTMLOptionElement>("option", this.menu);
  }

  private get chosen(): DOMStringMap {
    return find("option:checked", this.menu).dataset;
  }

  private get name(): string {
    return `draft of ${this.problem} in ${this.menu.value}`;
  }

  private choose(language: string): void {
    this.menu.value = language;
    const { starter = "", extensions = "", missing = "", timeLimit = "" } = this.chosen;
    document.querySelector("#time-limit")?.replaceChildren(timeLimit);
    this.editor.open(recall(this.name) ?? starter, extensions.split(" ")[0] ?? "");
    Object.assign(find("#missing"), { textContent: missing, hidden: !missing });
    this.say("");
  }

  private keepLanguage(): void {
    keep("language", this.menu.value);
    keep(`language of ${this.problem}`, this.menu.value);
  }

  private save(): void {
    this.keepLanguage();
    this.say(wording(keep(this.name, this.editor.text) ? "draftSaved" : "draftLost"));
  }

  private say(text: string, undoable = false): void {
    find("#draft").textContent = text;
    find("#undo").hidden = !undoable;
  }

  private replace(text: string): void {
    this.editor.replace(text);
    this.say(wording("replaced"), true);
  }

  private async load(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (!file) return;
    if (file.size > maxSource) {
      this.say(wording("tooBig"));
    } else {
      const text = decode(new Uint8Array(await file.arrayBuffer()));
      const fits = ({ extensions = "" }: DOMStringMap) => extensions.split(" ").some((end) => file.name.toLowerCase().endsWith(end.toLowerCase()));
      const other = this.options.find((option) => fits(option.dataset));
      if (other && !fits(this.chosen)) this.choose(other.value);
      this.replace(text);
    }
    input.value = ""; // so that the same file can be opened again
  }
}
