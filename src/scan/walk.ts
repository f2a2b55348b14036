import { closeSync, constants, type Dirent, fstatSync, openSync, readdirSync, readFileSync, readSync } from 'node:fs';
import { join, sep } from 'node:path';
import { errorCode, errorText, MIB } from '../core/index.js';
import type { Parcel } from '../screen/index.js';

const LARGEST_FILE = 1024 * MIB;
const SMALL_FILE = MIB / 4;
const SEPARATOR = Buffer.from(sep);

/** Every file below a folder. Paths are bytes, because a name need not be valid UTF-8. */
export function* folderParcels(path: Buffer, name: string, room = Buffer.allocUnsafe(SMALL_FILE)): Generator<Parcel> {
  let entries: Dirent<Buffer>[];
  try {
    entries = readdirSync(path, { withFileTypes: true, encoding: 'buffer' });
  } catch (error) {
    yield unreadable(name, error);
    return;
  }
  const prefix = join(name, '_').slice(0, -1);
  for (const entry of entries) {
    const base = entry.name.toString();
    const inner = Buffer.concat([path, SEPARATOR, entry.name]);
    // Links, pipes, sockets and devices have no content of their own that could leave.
    if (entry.isFile()) yield fileParcel(inner, prefix + base, room);
    else if (entry.isDirectory() && base !== '.git') yield* folderParcels(inner, prefix + base, room);
  }
}

/** `room` is for a file that is known to be a regular one. If it fits there, it is read without asking for its size. */
export function fileParcel(path: Buffer, name: string, room?: Buffer): Parcel {
  let file: number | undefined;
  try {
    // Opening a pipe would otherwise wait for a writer.
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const small = room && readInto(room, file);
    if (small) return { name, content: small };
    const stats = fstatSync(file);
    if (!stats.isFile()) throw new Error('it is not a regular file');
    if (stats.size > LARGEST_FILE) throw new Error('it is larger than 1 GiB');
    return { name, content: readFileSync(file) };
  } catch (error) {
    return unreadable(name, error);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** The whole file, if it fits. The file's own position stays at its start. */
function readInto(room: Buffer, file: number): Buffer | undefined {
  for (let length = 0; length < room.length; ) {
    const read = readSync(file, room, length, room.length - length, length);
    if (read === 0) return room.subarray(0, length);
    length += read;
  }
  return undefined;
}

function unreadable(name: string, error: unknown): Parcel {
  return { name, content: '', unreadable: errorCode(error) === 'EACCES' ? 'permission denied' : errorText(error) };
}
