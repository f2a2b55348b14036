import { digest, nameKey, Problem, type Run, refuseAll } from '../core/index.js';
import { type Sql, sharedLedger } from '../ledger/index.js';
import { Directory, labelOf, type Person, readingsOf } from './directory.js';
import { badMember, nobodyNamed, noViewers, severalNamed } from './problems.js';

/** Who may read a document. */
export interface Audience {
  grade: string;
  /** Whether the grade is one of waybill's own, which the ledger keeps, and not one from the settings. */
  registered: boolean;
  /** Sorted by address. */
  viewers: Person[];
  /** What was asked for, as addresses and grade names. Resolving it again follows changes to those grades. */
  asked: string[];
}

interface Grade {
  name: string;
  members: readonly string[];
}

interface Roster {
  directory: Directory;
  configured: Grade[];
}

const REGISTERED_NAME = /-[0-9a-f]{8}$/;
const MOST_NAMED_IN_GRADE = 3;

/**
 * Turns names into people and their grade, or reports every name that is unknown or ambiguous. It writes nothing.
 * `lastResort` is the one viewer when the names come to nobody.
 */
export async function resolveViewers(run: Run, names: readonly string[], lastResort?: Person): Promise<Audience> {
  const { directory, configured } = await run.once(loadRoster);
  const roster = { directory, configured: [...configured, ...(await registeredAmong(run, names))] };
  const faults: Problem[] = [];
  const found = names.flatMap((name) => attempt(() => [lookUp(roster, name)], faults));
  const viewers = peopleOf(roster, found, faults);
  refuseAll(faults);
  if (viewers.length === 0 && lastResort) viewers.push(lastResort);
  if (viewers.length === 0) throw noViewers();

  const asked = [
    ...new Set((found.length > 0 ? found : viewers).map((entry) => ('email' in entry ? entry.email : entry.name))),
  ].sort();
  const members = membersText(viewers);
  const sameSet = configured.filter((grade) => {
    const broken: Problem[] = [];
    return membersText(peopleOf(roster, [grade], broken)) === members && broken.length === 0;
  });
  const named = sameSet.find((grade) => found.includes(grade)) ?? sameSet[0];
  return { grade: named?.name ?? gradeNameOf(viewers), registered: !named, viewers, asked };
}

export async function directoryOf(run: Run): Promise<Directory> {
  return (await run.once(loadRoster)).directory;
}

export async function registerGrade(sql: Sql, { grade, registered, viewers }: Audience): Promise<void> {
  if (!registered) return;
  await sql.query('insert into grades (name, members, registered_at) values ($1, $2, $3) on conflict do nothing', [
    grade,
    membersText(viewers),
    Date.now(),
  ]);
}

async function loadRoster(run: Run): Promise<Roster> {
  const settings = await run.settings();
  const configured = Object.entries(settings.grades).map(([name, members]) => ({
    name: name.normalize('NFC'),
    members,
  }));
  return { directory: new Directory(settings), configured };
}

async function registeredAmong(run: Run, names: readonly string[]): Promise<Grade[]> {
  const grades: Grade[] = [];
  for (const name of new Set(names.map(nameKey).filter((key) => REGISTERED_NAME.test(key)))) {
    const ledger = await sharedLedger(run);
    const [row] = await ledger.query<{ members: string }>('select members from grades where name = $1', [name]);
    // Nobody can edit a registered grade, so those who have left the settings drop out of it.
    const directory = await directoryOf(run);
    if (row)
      grades.push({ name, members: JSON.parse(row.members).filter((email: string) => directory.withAddress(email)) });
  }
  return grades;
}

function lookUp({ directory, configured }: Roster, name: string): Person | Grade {
  for (const key of readingsOf(name)) {
    const matches = [...directory.withKey(key), ...configured.filter((grade) => nameKey(grade.name) === key)];
    if (matches.length > 1) {
      throw severalNamed(
        name,
        matches.map((match) => ('email' in match ? labelOf(match) : `the grade ${match.name}`)),
      );
    }
    if (matches[0]) return matches[0];
  }
  throw nobodyNamed(name, [...directory.names, ...configured.map((grade) => grade.name)]);
}

function peopleOf(roster: Roster, entries: readonly (Person | Grade)[], faults: Problem[]): Person[] {
  // A set visits what is added while it is walked, and each entry once: grades may hold grades, even in a circle.
  const reached = new Set(entries);
  for (const entry of reached) {
    if ('email' in entry) continue;
    const own: Problem[] = [];
    for (const member of entry.members.flatMap((name) => attempt(() => [lookUp(roster, name)], own)))
      reached.add(member);
    faults.push(...own.map((fault) => badMember(entry.name, fault)));
  }
  return [...reached].filter((entry) => 'email' in entry).sort((a, b) => (a.email < b.email ? -1 : 1));
}

function attempt<Value>(work: () => Value[], faults: Problem[]): Value[] {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    faults.push(error);
    return [];
  }
}

/** Made from the addresses alone, so that the same set finds it again and racing runs agree. */
function gradeNameOf(people: readonly Person[]): string {
  const named = people
    .slice(0, MOST_NAMED_IN_GRADE)
    .map(({ email }) => email.replace(/@.*|[^a-z\d._-]/g, '').slice(0, 16));
  const others = people.length > named.length ? [people.length - named.length] : [];
  return `${[...named, ...others].join('+').replace(/^[^a-z\d]*/, '') || 'viewers'}-${digest(membersText(people)).slice(0, 8)}`;
}

function membersText(people: readonly Person[]): string {
  return JSON.stringify(people.map((person) => person.email));
}
