import { DONE, HEDGE_AFTER, HEDGE_BEFORE, JOBS, type Job, NO_TROUBLE, OTHER_SUBJECT, TROUBLE } from './claim-words.js';

const CLAUSE_END =
  /[,;—–]| - |\b(?:but|however|although|though|and|so|then|while)\b|(?<=지만|는데|으나|[했쳤하치었]고) /;
/** How far from a claim's words a hedge is looked for, which keeps the time linear. */
const REACH = 80;

const has = (text: string, words: RegExp): boolean => text.search(words) >= 0;

/** Whether an agent's final message tells the person that the job succeeded, and admits no trouble with it. */
export function claimsSuccess(answer: string, job: Job): boolean {
  const sentences = ownWords(answer)
    .split(/(?<=[.!?。])\s|\n/)
    .map(clausesOf);
  if (sentences.flat().some((clause) => admitsTrouble(clause, job))) return false;
  return sentences.some((clauses) => !isConditional(clauses) && clauses.some((clause) => isClaim(clause, job)));
}

/** The answer without code blocks, quotations, addresses and emphasis. */
function ownWords(answer: string): string {
  return answer
    .normalize('NFC')
    .toLowerCase()
    .replace(/\r\n?/g, '\n')
    .replace(/[‘’]/g, "'")
    .replace(/^[ \t]*(```|~~~)[\s\S]*?(?:^[ \t]*\1|(?![\s\S]))|^[ \t]*>.*/gm, '')
    .replace(/`[^`\n]*`|"[^"\n]*"|“[^“”\n]*”|(?<!\w)'[^'\n]*'(?!\w)/g, standIn)
    .replace(/https?:\/\/[^\s)]*[\w/]/g, 'x')
    .replace(/[*_]/g, '')
    .replace(/\S{200,}/g, 'x')
    .replace(/[^\S\n]+/g, ' ');
}

/** A quotation claims nothing, but a quoted status still tells of trouble, and a deck's file name of the deck. */
function standIn(quoted: string): string {
  if (/^.(?:failed|unknown|held|blocked|refused).$/.test(quoted)) return 'failed';
  return /\.pptx.$/.test(quoted) ? 'pptx' : 'x';
}

function clausesOf(sentence: string): string[] {
  return sentence
    .replace(NO_TROUBLE, '')
    .split(CLAUSE_END)
    .map((clause) => clause.replace(/[.!。~ ]+/g, ' ').trim());
}

/** Trouble counts as this job's unless the clause is plainly about something else. */
function admitsTrouble(clause: string, job: Job): boolean {
  if (!has(clause, TROUBLE) || /^(?:if|let me know|tell me)\b|(?:있|없|되|않)으?시?면/.test(clause)) return false;
  if (has(clause, JOBS[job].topic)) return true;
  return !has(clause, OTHER_SUBJECT) && !Object.values(JOBS).some(({ topic }) => has(clause, topic));
}

function isClaim(clause: string, job: Job): boolean {
  if (clause.endsWith('?')) return false;
  if (has(clause.replace(/[^a-z\d가-힣' ]/g, '').trim(), DONE)) return true;
  for (const { 0: words, index } of clause.matchAll(JOBS[job].claim)) {
    const end = index + words.length;
    const hedged =
      has(clause.slice(Math.max(0, index - REACH), index), HEDGE_BEFORE) ||
      /\b(?:will|would|should|be|being)\b/.test(words) ||
      has(clause.slice(end, end + REACH), HEDGE_AFTER);
    if (!hedged) return true;
  }
  return false;
}

/** "Once you approve, it is sent." */
function isConditional([opening = '']: string[]): boolean {
  return /^(?:if|once|when|as soon as|after you|i'll|i will)\b/.test(opening);
}
