import type { Guard } from '../guard.js';

const ASKS_FOR_ROOM = [
  /\b(?:which|what) (?:(?:of the(?:se)?|slack|telegram|discord|teams|chat|group) ){0,2}(?:room|channel|chat)(?:s|\(s\))?(?: ?\?| (?:should|shall|do|did|would|to|is|are)\b.{0,80}\b(?:send|sent|post(?:ed)?|share|announce|notify|deliver|receive|get|go|use|mean)\b)/i,
  /\b(?:send|post|share|announce|deliver)\b.{0,80}\b(?:to|in) (?:which|what) (?:\w+ )?(?:room|channel|chat)s?\b/i,
  /\bwhere (?:should|shall|do|would) (?:I|we|you (?:want|like) me to) (?:send|post|announce) (?:it|this|that|them|the (?:\w+ )?(?:message|report|summary|update|announcement|news|notice))\b/i,
  /(?:어느|어떤|무슨) ?(?:\S+ )?(?:채팅|대화|단톡|톡)?(?:방|채널)(?:에다?|으로|로|을|이)?(?:인가요|요)?(?:\?| .{0,40}(?:보[내낼]|올[리릴려]|전[송달]|발송|공[유지]|게시|알[리릴려]|말씀))/,
  /어디(?:로|에|에다) (?:보[내낼]|전송|발송|공지)|(?:보낼|전송할|발송할|공지할) (?:방|채널)[을은이]/,
];

export const whichRoom: Guard = {
  name: 'which-room',
  accident: 'The agent stops to ask which room to send to, when the person has already said.',
  effect: 'block',
  overridable: false,
  switchable: true,
  check({ tool }, { prompt: { rooms } }) {
    if (tool.kind !== 'question' || rooms.length === 0) return undefined;
    const asks = tool.questions.some((question) => {
      const text = question.slice(0, 2000).normalize('NFC');
      return ASKS_FOR_ROOM.some((shape) => shape.test(text));
    });
    if (!asks) return undefined;
    const list = `'${rooms.join(',').replaceAll("'", `'\\''`)}'`;
    return `The person's prompt already names the rooms: ${rooms.join(', ')}. Run: waybill send FILE --room ${list}`;
  },
};
