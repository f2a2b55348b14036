import { createHash, randomBytes } from 'node:crypto';
import { docxText } from '../../support/docx-text.js';

const DOC = 'application/vnd.google-apps.document';
const FOLDER = 'application/vnd.google-apps.folder';
const DOCX = 'application/vnd.openxmlformats-officedocument.wordprocessingml.document';
const RANKS = ['reader', 'commenter', 'writer', 'fileOrganizer', 'organizer', 'owner'];
/** Drive may give fewer than were asked for. */
const PAGE = 3;

export class Refusal extends Error {
  constructor(status, reason, message = reason) {
    super(message);
    Object.assign(this, { status, reason });
  }
}

const newId = () => randomBytes(12).toString('base64url');
const permissionId = (name) => createHash('sha256').update(name).digest('hex').slice(0, 20);
export const user = (emailAddress, role = 'reader') => ({
  id: permissionId(emailAddress),
  type: 'user',
  role,
  emailAddress,
});

/** Drive's files and who can read them, refusing what Drive refuses. Its fields are there for tests to change. */
export class DriveModel {
  account = 'owner@example.com';
  files = new Map();
  mails = [];
  /** Each upload, with who could read it at that moment. */
  uploads = [];
  /** New files stay out of listings while this is set. */
  lagging = false;
  aliases = {};
  withoutAccount = [];
  /** Grants whose deletion is answered with 204 and changes nothing. */
  sticky = [];
  domainDefault = undefined;
  convert = docxText;
  #issuedIds = new Set();

  add({ parent, ...file }) {
    const driveId = file.driveId ?? this.files.get(parent)?.driveId;
    const grants = file.grants ?? (driveId ? [] : [user(this.account, 'owner')]);
    const made = {
      mimeType: FOLDER,
      text: '\uFEFF',
      ...file,
      id: file.id ?? newId(),
      parents: [parent ?? 'my-drive'],
      driveId,
      grants,
    };
    this.files.set(made.id, made);
    return made;
  }

  get docs() {
    return [...this.files.values()].filter((file) => file.mimeType === DOC && !this.#inTrash(file));
  }

  pathOf(file) {
    return this.#lineOf(file)
      .map(({ name }) => name)
      .reverse()
      .join('/');
  }

  readersOf(file) {
    return this.#permissionsOf(file)
      .map(({ emailAddress, type }) => emailAddress ?? type)
      .sort();
  }

  /** The text of each Doc that they may open, in the trash or not. Only an editor gets its version history. */
  servedTo(email) {
    const texts = [...this.files.values()].flatMap((file) => {
      const role = this.#permissionsOf(file).find(({ emailAddress }) => emailAddress === email)?.role;
      if (!role || file.mimeType !== DOC) return [];
      return RANKS.indexOf(role) < RANKS.indexOf('writer') ? [file.text] : [...(file.history ?? []), file.text];
    });
    return texts.join();
  }

  #lineOf(file) {
    return file ? [file, ...this.#lineOf(this.files.get(file.parents[0]))] : [];
  }

  #inTrash(file) {
    return this.#lineOf(file).some(({ trashed }) => trashed);
  }

  #permissionsOf(file) {
    const merged = new Map();
    for (const holder of this.#lineOf(file)) {
      for (const grant of holder.grants) {
        const inherited = holder !== file;
        const role = inherited && grant.role === 'owner' ? 'writer' : grant.role;
        const inheritedFrom = inherited && file.driveId ? holder.id : undefined;
        const entry = merged.get(grant.id) ?? { ...grant, role, permissionDetails: [] };
        if (RANKS.indexOf(role) > RANKS.indexOf(entry.role)) entry.role = role;
        entry.permissionDetails.push({
          permissionType: holder.id === file.driveId ? 'member' : 'file',
          role,
          inherited,
          inheritedFrom,
        });
        merged.set(grant.id, entry);
      }
    }
    return [...merged.values()];
  }

  #find(id, { supportsAllDrives }) {
    const file = this.files.get(id);
    const visible =
      file && this.readersOf(file).includes(this.account) && (!file.driveId || supportsAllDrives === 'true');
    if (!visible) throw new Refusal(404, 'notFound', `File not found: ${id}.`);
    return file;
  }

  #shown(file) {
    const ownedByMe = file.driveId
      ? undefined
      : file.grants.some(({ role, emailAddress }) => role === 'owner' && emailAddress === this.account);
    return {
      ...file,
      trashed: this.#inTrash(file),
      ownedByMe,
      lastModifyingUser: { permissionId: permissionId(this.account) },
      capabilities: { canAddChildren: true },
    };
  }

  #page(name, entries, { pageToken = '0' }, size = PAGE) {
    const next = Number(pageToken) + size;
    return {
      [name]: entries.slice(Number(pageToken), next),
      nextPageToken: next < entries.length ? String(next) : undefined,
    };
  }

  methods = {
    'about.get': () => ({ user: { permissionId: permissionId(this.account), emailAddress: this.account } }),

    'files.generateIds': ({ query }) => ({
      ids: Array.from({ length: Number(query.count) }, newId).filter((id) => this.#issuedIds.add(id)),
    }),

    'files.create': ({ query, body: { parents: [parent] = [], ...file } }) => {
      if (parent) this.#find(parent, query);
      if (file.id && (file.mimeType === DOC || !this.#issuedIds.has(file.id)))
        throw new Refusal(403, 'fileIdNotUsable');
      if (this.files.has(file.id)) throw new Refusal(409, 'duplicate');
      if (Object.entries(file.appProperties ?? {}).some((pair) => Buffer.byteLength(pair.join('')) > 124))
        throw new Refusal(403, 'propertyLengthLimitExceeded');
      const made = this.add({ ...file, parent, unlisted: true });
      if (this.domainDefault && query.ignoreDefaultVisibility !== 'true') made.grants.push(this.domainDefault);
      return this.#shown(made);
    },

    'files.get': ({ ids: [id], query }) => this.#shown(this.#find(id, query)),

    'files.list': ({ query }) => {
      const [, parent, live] = /^'([\w-]+)' in parents( and trashed = false)?$/.exec(query.q) ?? [];
      if (!parent) throw new Refusal(400, 'invalid', 'Invalid Value');
      const listed = [...this.files.values()]
        .filter(
          (file) => file.parents[0] === parent && !(this.lagging && file.unlisted) && !(live && this.#inTrash(file)),
        )
        .filter((file) => !file.driveId || query.includeItemsFromAllDrives === 'true');
      // An empty page before the end is allowed.
      return query.pageToken
        ? this.#page(
            'files',
            listed.map((file) => this.#shown(file)),
            query,
          )
        : { files: [], nextPageToken: '0' };
    },

    'files.update': ({ ids: [id], query, body, media }) => {
      const file = this.#find(id, query);
      if (query.addParents) {
        if (file.parents.some((parent) => parent !== query.addParents && !query.removeParents?.includes(parent)))
          throw new Refusal(403, 'cannotAddParent');
        const { id, driveId } = query.addParents === 'root' ? { id: 'my-drive' } : this.#find(query.addParents, query);
        Object.assign(file, { parents: [id], driveId });
      }
      Object.assign(file, body);
      if (media) {
        if (media.type !== DOCX)
          throw new Refusal(400, 'badRequest', 'Conversion of the uploaded content is not supported');
        Object.assign(file, {
          history: [...(file.history ?? []), file.text],
          docx: media.bytes,
          text: this.convert(media.bytes),
        });
        this.uploads.push({ text: file.text, readers: this.readersOf(file) });
      }
      return this.#shown(file);
    },

    'files.export': ({ ids: [id], query }) => {
      const file = this.#find(id, { supportsAllDrives: 'true' });
      const bytes = { 'text/plain': Buffer.from(file.text), [DOCX]: file.docx }[query.mimeType];
      if (!bytes) throw new Refusal(400, 'badRequest');
      if (bytes.length > 10_000_000)
        throw new Refusal(403, 'exportSizeLimitExceeded', 'This file is too large to be exported.');
      return bytes;
    },

    'permissions.list': ({ ids: [id], query }) => {
      const shown = this.#permissionsOf(this.#find(id, query)).filter(
        ({ view }) => !view || view === query.includePermissionsForView,
      );
      return this.#page('permissions', shown, query, Number(query.pageSize ?? 100));
    },

    'permissions.create': ({ ids: [id], query, body: { emailAddress, role } }) => {
      const file = this.#find(id, query);
      const mails = query.sendNotificationEmail !== 'false';
      if (!mails && this.withoutAccount.includes(emailAddress))
        throw new Refusal(400, 'invalidSharingRequest', 'There is no Google account for this address.');
      const grant = user(this.aliases[emailAddress] ?? emailAddress, role);
      file.grants = [...file.grants.filter((other) => other.id !== grant.id), grant];
      if (mails) this.mails.push(emailAddress);
      return grant;
    },

    'permissions.update': ({ ids, query, body }) => Object.assign(this.#direct(ids, query), body),

    'permissions.delete': ({ ids, query }) => {
      const [file, grant] = [this.#find(ids[0], query), this.#direct(ids, query)];
      if (!this.sticky.includes(grant.id)) file.grants = file.grants.filter((other) => other !== grant);
    },
  };

  #direct([id, wanted], query) {
    const file = this.#find(id, query);
    const grant = file.grants.find((candidate) => candidate.id === wanted);
    if (grant && grant.role !== 'owner') return grant;
    if (this.#permissionsOf(file).some((candidate) => candidate.id === wanted))
      throw new Refusal(403, 'cannotDeletePermission');
    throw new Refusal(404, 'notFound', `Permission not found: ${wanted}.`);
  }
}
