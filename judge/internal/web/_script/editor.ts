// CodeMirror, set up for writing an answer and for reading a submitted one.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory, undo } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import {
  Decoration, drawSelection, EditorView, highlightActiveLine, highlightActiveLineGutter, highlightSpecialChars, keymap,
  lineNumbers, MatchDecorator, ViewPlugin, type ViewUpdate,
} from "@codemirror/view";
import { find } from "./dom";
import { syntaxOf } from "./syntax";

// An ideographic space left by an input method looks like indentation, and no compiler takes it.
const wideSpace = new MatchDecorator({ regexp: /\u3000/g, decoration: Decoration.mark({ class: "wide-space" }) });
const wideSpaces = ViewPlugin.define(
  (view) => ({
    marks: wideSpace.createDeco(view),
    update(change: ViewUpdate) {
      this.marks = wideSpace.updateDeco(change, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

function reading(host: HTMLElement, extension: string): Extension {
  return [
    EditorView.cspNonce.of(find<HTMLScriptElement>("script[nonce]").nonce ?? ""),
    EditorView.contentAttributes.of({ "aria-label": host.dataset.label ?? "" }),
    lineNumbers(),
    highlightSpecialChars(),
    wideSpaces,
    syntaxOf(extension),
  ];
}

/** Replaces the plain text in host with the same text, highlighted. */
export function showSource(host: HTMLElement): void {
  const doc = host.textContent ?? "";
  host.replaceChildren();
  new EditorView({ parent: host, doc, extensions: [reading(host, host.dataset.extension ?? ""), EditorState.readOnly.of(true)] });
}

export class Editor {
  private readonly view: EditorView;

  constructor(
    private readonly host: HTMLElement,
    private readonly changed: () => void,
  ) {
    this.view = new EditorView({ parent: host });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Starts afresh, so that undo never brings back another language's code. */
  open(text: string, extension: string): void {
    const extensions = [
      reading(this.host, extension),
      history(),
      drawSelection(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      // Ctrl+Enter belongs to the page. Escape, then Tab, leaves the editor.
      keymap.of([...closeBracketsKeymap, ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap, indentWithTab]),
      EditorView.updateListener.of((update) => update.docChanged && this.changed()),
    ];
    this.view.setState(EditorState.create({ doc: text, extensions }));
  }

  /** Replaces the whole text in one step that can be undone. */
  replace(text: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text }, annotations: isolateHistory.of("full") });
  }

  undo(): void {
    undo(this.view);
  }
}
