import { stemmer } from 'stemmer';

/** Words of grammar and of asking. Searching a text is quicker than building a set for one prompt. */
const EMPTY = ` a about after again ago all already also always am an and another any anyone anything are aren around as at
 be because been before being both but by can cannot could couldn did didn do does doesn doing don done each either else
 even ever every few for from get gets getting give go goes going gone got had has hasn have haven having he hello help
 her here hey hi him his how however i if in into is isn it its just keep keeps know let lets like ll look make many may
 maybe me might more most much must my need needs no nor not now of ok okay on once one only onto or other our ours
 out over please pls quick quite re really remember remind same say see she should shouldn so some someone something
 still such supposed sure take tell than thank thanks that the their them then there these they thing things think this
 those though through to too try trying up us use used using ve very want wants was wasn way we well went were weren what
 whats when where whether which while who whom whose why will with won would wouldn yeah yes yet you your yours `;

const PLAIN = ` actually add added adding ahead answer ask asked away back bad best better between big bit bye came change check
 code come comes coming continue convert cool correct create day days difference different down easy example explain
 fast file fine first five fix four function good great hard hold idea instead kind last later left less line list little
 long looked looking looks lot made makes making mean means name never new next nice nothing number off old open part
 perfect please put read right run said says second seems set short shorter show simple small sorry sounds start step
 stop summarize three time times today told tomorrow two wait week without word words work works write wrong year
 yesterday
 able above across afternoon against ages almost alone along amount anybody anymore anyway anywhere apparently behind believe below
 bring btw bunch busy call case certain chance clear close completely couple course current currently deal decide definitely during
 early earlier eight end enough entire especially evening eventually everybody everyone everything everywhere exact exactly expect
 fact fairly far feel felt figure finally find finish folks follow forever found full fun gave given gonna gotta guess guy half hand
 handful happen happy head hear heard high honestly hope hour huge important inside interesting issue kinda large lately least leave
 life likely low main matter meant mention middle mind minute moment month morning mostly move myself near nearly nine nobody normal
 normally notice obviously odd often outside own particular past people perhaps person pick place plenty point possible pretty
 probably problem question quickly random rather ready real reason recent recently rest seem seen sense seven several side similar
 since six slightly somebody somehow sometimes somewhere soon sort stay strange stuff suddenly suppose talk ten third till together
 tonight took top totally touch true turn type understand unless until usual usually wanna weird whatever whole wonder worry worth
 argument array class comment helper implement loop method paste refactor rename return string value variable `;

const IRREGULAR =
  ' ran:run sent:send built:build broke:break broken:break wrote:write written:write lost:lose paid:pay froze:freeze' +
  ' frozen:freeze hung:hang stuck:stick chose:choose chosen:choose bought:buy sold:sell spent:spend held:hold' +
  ' hid:hide hidden:hide found:find forgot:forget forgotten:forget threw:throw thrown:throw grew:grow grown:grow' +
  ' fell:fall met:meet began:begin shown:show slept:sleep died:die dying:die dead:die caught:catch stole:steal' +
  ' stolen:steal children:child people:person indices:index analyses:analysis mice:mouse failure:fail failures:fail ';

/** The form that a word shares with its plural and its tenses. Nothing for a word that says nothing of a subject. */
export function englishStem(word: string): string | undefined {
  if (word.length < 2 || isListed(EMPTY, word)) return undefined;
  const at = IRREGULAR.indexOf(` ${word}:`);
  return stemmer(at < 0 ? word : IRREGULAR.slice(at + word.length + 2, IRREGULAR.indexOf(' ', at + 1)));
}

export function isPlainEnglish(word: string): boolean {
  return [word, word.replace(/(?:s|e?d|ing)$/, ''), word.replace(/(?:ed|ing)$/, 'e')].some((form) =>
    isListed(PLAIN, form),
  );
}

function isListed(list: string, word: string): boolean {
  return list.includes(` ${word} `) || list.includes(` ${word}\n`);
}
