// The parts of Node that answers use, in place of @types/node, which few machines have. It is loose on purpose:
// a right answer must never be refused for what is missing here.
declare var require: any, module: any, exports: any, global: any, console: any, performance: any;
declare var __dirname: string, __filename: string;
declare var setTimeout: any, clearTimeout: any, setInterval: any, clearInterval: any, setImmediate: any, queueMicrotask: any;
declare var TextDecoder: any, TextEncoder: any, Buffer: any;
declare function structuredClone<T>(value: T): T;

interface Buffer extends Uint8Array {
  toString(encoding?: string, start?: number, end?: number): string;
  [other: string]: any;
}

declare namespace NodeJS {
  type ReadStream = any;
  type WriteStream = any;
  type ReadableStream = any;
  type WritableStream = any;
  type Timeout = any;
  type ErrnoException = any;
  interface Process {
    argv: string[];
    env: { [name: string]: string | undefined };
    exit(status?: number): never;
    [other: string]: any;
  }
}
declare var process: NodeJS.Process;

declare module "fs" {
  export function readFileSync(file: any, options?: null | { encoding?: null; flag?: string }): Buffer;
  export function readFileSync(file: any, options: any): string;
  export function readSync(...args: any[]): number;
  export const readFile: any, read: any, openSync: any, closeSync: any, fstatSync: any, statSync: any, existsSync: any;
  export const write: any, writeSync: any, writeFile: any, writeFileSync: any, appendFileSync: any;
  export const createReadStream: any, createWriteStream: any, promises: any;
}
declare module "readline" {
  export interface Interface extends AsyncIterable<string> {
    on(event: string, listener: (line: string) => any): this;
    once(event: string, listener: (line: string) => any): this;
    question(prompt: string, listener?: (line: string) => any): Promise<string>;
    [Symbol.asyncIterator](): AsyncIterableIterator<string>;
    [other: string]: any;
  }
  export type ReadLine = Interface;
  export function createInterface(...options: any[]): Interface;
  export const promises: any;
}
declare module "node:fs" { export * from "fs"; }
declare module "node:readline" { export * from "readline"; }
declare module "readline/promises" { export * from "readline"; }
declare module "node:readline/promises" { export * from "readline"; }
declare module "*";
