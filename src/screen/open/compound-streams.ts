// The streams of a compound file ([MS-CFB]). The cfb package follows a damaged file's loops until memory runs out.

export const ENTRY_SIZE = 128;
const [HEADER_SIZE, FAT_LIST_AT, MINI_SECTOR, MINI_BELOW] = [512, 76, 64, 4096];
const [STREAM, ROOT] = [2, 5];

export interface Stream {
  /** Without the names of the storages that it is in. */
  name: string;
  bytes: Buffer;
}

/** Bytes cut into sectors, with a table that gives each sector's successor. */
class Sectors {
  readonly #taken = new Set<number>();
  readonly #bytes: Buffer;
  readonly #size: number;
  table: Buffer = Buffer.alloc(0);

  constructor(bytes: Buffer, size: number) {
    this.#bytes = bytes;
    this.#size = size;
  }

  /** A sector has one owner. Holding to that ends every loop, and keeps the streams no larger than the file. */
  take(sector: number): Buffer {
    const bytes = this.#bytes.subarray(sector * this.#size, (sector + 1) * this.#size);
    if (bytes.length === 0 || this.#taken.has(sector)) throw new RangeError('no such free sector');
    this.#taken.add(sector);
    return bytes;
  }

  chain(first: number, length = Infinity): Buffer {
    const parts: Buffer[] = [];
    for (let at = first; at >= 0 && parts.length * this.#size < length; at = this.table.readInt32LE(4 * at)) {
      parts.push(this.take(at));
    }
    const bytes = Buffer.concat(parts);
    if (bytes.length < length && length < Infinity) throw new RangeError('a stream is cut short');
    return bytes.subarray(0, length);
  }
}

/** Throws if the file is damaged. */
export function streamsOf(file: Buffer): Stream[] {
  const size = file.readUInt16LE(30) === 12 ? 4096 : 512;
  const sectors = new Sectors(file.subarray(size), size);
  sectors.table = tableOf(file, sectors);
  const entries = slices(sectors.chain(file.readInt32LE(48)), ENTRY_SIZE);
  const contentOf = (entry: Buffer, from: Sectors): Buffer =>
    from.chain(entry.readInt32LE(116), entry.readUInt32LE(120));

  const root = entries.find((entry) => entry[66] === ROOT);
  const small = new Sectors(root ? contentOf(root, sectors) : Buffer.alloc(0), MINI_SECTOR);
  small.table = sectors.chain(file.readInt32LE(60));
  return entries
    .filter((entry) => entry[66] === STREAM)
    .map((entry) => ({
      name: entry.toString('utf16le', 0, 64).split('\0', 1)[0] ?? '',
      bytes: contentOf(entry, entry.readUInt32LE(120) < MINI_BELOW ? small : sectors),
    }));
}

/** The header lists the first sectors of the table. Each further list ends with the place of the next. */
function tableOf(file: Buffer, sectors: Sectors): Buffer {
  const lists = [file.subarray(FAT_LIST_AT, HEADER_SIZE)];
  for (let next = file.readInt32LE(68), left = file.readUInt32LE(72); next >= 0 && left > 0; left--) {
    const list = sectors.take(next);
    lists.push(list.subarray(0, -4));
    next = list.readInt32LE(list.length - 4);
  }
  const places = slices(Buffer.concat(lists).subarray(0, 4 * file.readUInt32LE(44)), 4);
  return Buffer.concat(places.map((place) => sectors.take(place.readUInt32LE())));
}

function slices(bytes: Buffer, size: number): Buffer[] {
  return Array.from({ length: Math.floor(bytes.length / size) }, (_, n) => bytes.subarray(n * size, (n + 1) * size));
}
