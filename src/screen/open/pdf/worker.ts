// The entry of the thread that reads PDFs.
// PDF.js uses parts of the language that Node 20 lacks.
import 'core-js/es/index.js';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { parentPort } from 'node:worker_threads';
import { getDocument } from 'unpdf/pdfjs';
import { packagePath } from '../../../core/index.js';
import { contentsOf } from './contents.js';
import { damagedPdf, type Reply } from './reply.js';

/** PDF.js skips what it cannot read and only warns. These are the warnings that mean text was lost. */
const TEXT_LOST = /Invalid stream|getTextContent - ignoring|translateFont failed|preEvaluateFont failed|not supported$/;
let lostText = false;

/** The only files PDF.js may ask for: the character maps that Korean, Chinese and Japanese fonts refer to by name. */
class CharacterMaps {
  async fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
    if (kind !== 'cMapUrl') throw new Error('not needed for text');
    return new Uint8Array(await readFile(packagePath('dist', 'cmaps', basename(filename))));
  }
}

function send(reply: Reply): void {
  parentPort?.postMessage(reply);
}

async function read(data: Uint8Array): Promise<string | undefined> {
  lostText = false;
  const task = getDocument({ data, BinaryDataFactory: CharacterMaps, useWorkerFetch: false, useWasm: false });
  try {
    for await (const found of contentsOf(await task.promise)) send(found);
    return lostText ? damagedPdf().message : undefined;
  } catch (error) {
    const isLocked = error instanceof Error && error.name === 'PasswordException';
    return isLocked ? 'it is a PDF that needs a password' : damagedPdf().message;
  } finally {
    await task.destroy();
  }
}

// A warning can quote the document, so none is printed.
for (const level of ['log', 'info', 'warn', 'error'] as const) {
  console[level] = (message: unknown): void => {
    lostText ||= TEXT_LOST.test(String(message));
  };
}
parentPort?.on('message', async (data: Uint8Array) => send({ failure: await read(data) }));
