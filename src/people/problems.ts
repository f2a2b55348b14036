import { byLikeness, invalid, type Problem, shellWord } from '../core/index.js';

const MOST_CANDIDATES = 5;

export function nobodyNamed(name: string, known: readonly string[]): Problem {
  const candidates = byLikeness(name, known).slice(0, MOST_CANDIDATES);
  const words = /^[^@]+@/.test(name) ? `NAME ${shellWord(name)}` : `${shellWord(name)} EMAIL`;
  return invalid(
    `Nobody is known as ${name}.${candidates.length > 0 ? ` The nearest names: ${candidates.join(', ')}.` : ''}`,
    `waybill people add ${words}`,
  );
}

export function severalNamed(name: string, candidates: readonly string[]): Problem {
  return invalid(`${name} could be ${candidates.join(' or ')}.`, 'Use the address of the person you mean.');
}

export function badMember(grade: string, fault: Problem): Problem {
  return invalid(`In the grade ${grade}: ${fault.message}`, fault.details.next);
}

export function noViewers(): Problem {
  return invalid('Those viewers come to nobody.', 'Name at least one person: --viewers NAME');
}
