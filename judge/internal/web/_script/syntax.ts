// How each language is highlighted and indented, by the extension of its source files.
import { pythonLanguage } from "@codemirror/lang-python";
import { HighlightStyle, indentUnit, StreamLanguage, type StreamParser, syntaxHighlighting } from "@codemirror/language";
import { c, clike, cpp, csharp, dart, java, kotlin, objectiveC, scala } from "@codemirror/legacy-modes/mode/clike";
import { clojure } from "@codemirror/legacy-modes/mode/clojure";
import { cobol } from "@codemirror/legacy-modes/mode/cobol";
import { coffeeScript } from "@codemirror/legacy-modes/mode/coffeescript";
import { commonLisp } from "@codemirror/legacy-modes/mode/commonlisp";
import { d } from "@codemirror/legacy-modes/mode/d";
import { erlang } from "@codemirror/legacy-modes/mode/erlang";
import { fortran } from "@codemirror/legacy-modes/mode/fortran";
import { go } from "@codemirror/legacy-modes/mode/go";
import { haskell } from "@codemirror/legacy-modes/mode/haskell";
import { javascript, typescript } from "@codemirror/legacy-modes/mode/javascript";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { fSharp, oCaml } from "@codemirror/legacy-modes/mode/mllike";
import { pascal } from "@codemirror/legacy-modes/mode/pascal";
import { perl } from "@codemirror/legacy-modes/mode/perl";
import { r } from "@codemirror/legacy-modes/mode/r";
import { ruby } from "@codemirror/legacy-modes/mode/ruby";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import { scheme } from "@codemirror/legacy-modes/mode/scheme";
import { shell } from "@codemirror/legacy-modes/mode/shell";
import { swift } from "@codemirror/legacy-modes/mode/swift";
import { vb } from "@codemirror/legacy-modes/mode/vb";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const words = (list: string) => Object.fromEntries(list.split(" ").map((word) => [word, true]));

// CodeMirror's own PHP package brings HTML, CSS and JavaScript with it, which an answer has no use for.
const php = clike({
  name: "php",
  keywords: words(
    "abstract array as break case catch class const continue declare default do echo else elseif extends final " +
      "finally fn for foreach function global if implements instanceof interface list match namespace new print " +
      "private protected public return static switch throw try use while yield",
  ),
  atoms: words("true false null STDIN STDOUT STDERR PHP_EOL"),
  multiLineStrings: true,
});

const parsers: Record<string, StreamParser<unknown>> = {
  c, clj: clojure, cob: cobol, coffee: coffeeScript, cpp, cs: csharp, d, dart, erl: erlang, ex: ruby, exs: ruby,
  f90: fortran, fs: fSharp, go, hs: haskell, java, js: javascript, kt: kotlin, lisp: commonLisp, lua, m: objectiveC,
  ml: oCaml, pas: pascal, php, pl: perl, r, rb: ruby, rs: rust, scala, scm: scheme, sh: shell, swift, ts: typescript, vb,
};

const indents: Record<string, string> = { go: "\t", rb: "  ", js: "  ", ts: "  ", hs: "  ", scala: "  ", sh: "  " };

// Classes, not colours: the style sheet has both themes.
const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: [tags.keyword, tags.meta], class: "syntax-keyword" },
    { tag: [tags.string, tags.regexp, tags.character], class: "syntax-string" },
    { tag: [tags.number, tags.bool, tags.atom, tags.null], class: "syntax-number" },
    { tag: tags.comment, class: "syntax-comment" },
    { tag: [tags.typeName, tags.className, tags.standard(tags.variableName)], class: "syntax-type" },
    { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: "syntax-function" },
  ]),
);

/** A language that has no parser here is plain text. */
export function syntaxOf(extension: string): Extension {
  const name = extension.replace(".", "").toLowerCase();
  const parser = parsers[name];
  const language = name === "py" ? pythonLanguage : parser ? StreamLanguage.define(parser) : [];
  return [language, colours, indentUnit.of(indents[name] ?? "    ")];
}
