import { crc32, deflateSync } from 'node:zlib';
import { bullets, numbered } from '../../builders/index.js';

/** A PNG of dusk over hills. */
export function png(width, height) {
  const rows = Array.from({ length: height }, (_, y) => {
    const pixels = Array.from({ length: width }, (_, x) => {
      const [across, down] = [x / width, y / height];
      if (down > 0.8 + 0.06 * Math.sin(across * 5 + 3)) return [20, 40, 75];
      if (down > 0.66 + 0.08 * Math.sin(across * 7)) return [44, 82, 140];
      if (Math.hypot(x - width * 0.68, y - height * 0.42) < height * 0.1) return [242, 177, 52];
      return [150 + down * 130, 190 + down * 50, 240 - down * 40];
    });
    return Buffer.from([0, ...pixels.flat()]);
  });
  const word = (value) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const chunk = (name, data) => {
    const body = Buffer.concat([Buffer.from(name), data]);
    return Buffer.concat([word(data.length), body, word(crc32(body))]);
  };
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.concat([word(width), word(height), Buffer.from([8, 2, 0, 0, 0])])),
    chunk('IDAT', deflateSync(Buffer.concat(rows))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

export const say = (text, more = {}) => ({ kind: 'paragraph', text, ...more });
const card = (title, text) => ({ title, blocks: [say(text)] });

/** One slide of each layout, about a made-up project. */
export const GALLERY = [
  { layout: 'title', title: 'Moving settlement off the night batch', blocks: [say('정산 시스템 이전 보고')] },
  { layout: 'section', title: 'Where we stand', blocks: [say('What changed this quarter, and what is left')] },
  {
    title: 'The batch no longer fits the night',
    blocks: bullets([
      'Orders have tripled in two years',
      ['Month end is the worst', '월말에는 오전 9시를 넘깁니다'],
      'One bad row stops the whole run',
      'Sellers see their balance a day late',
    ]),
    notes: 'Pause here.',
  },
  {
    title: 'Before and after',
    blocks: [
      {
        kind: 'columns',
        columns: [
          [
            say('Night batch', { heading: true }),
            ...bullets(['Runs once a day', 'Starts over after a fault', 'Checked by hand']),
          ],
          [
            say('Event stream', { heading: true }),
            ...numbered(['Record each order', 'Settle it within a minute', 'Reconcile every hour']),
          ],
        ],
      },
    ],
  },
  {
    title: 'Three rules for the move',
    blocks: [
      {
        kind: 'cards',
        cards: [
          card('Run both', 'The old and new paths settle every order until they agree.'),
          card('Move slowly', 'One group of sellers each week, the smallest first.'),
          card('되돌릴 수 있게', '설정 하나로 언제든 이전 방식으로 돌아갑니다.'),
        ],
      },
    ],
  },
  {
    title: 'After eight weeks',
    blocks: [
      {
        kind: 'numbers',
        numbers: [
          { value: '42 s', label: 'from order to balance' },
          { value: '87%', label: 'of sellers moved' },
          { value: '0건', label: '정산 불일치' },
        ],
      },
    ],
  },
  { blocks: [{ kind: 'quote', text: 'Make it work, make it right, make it fast.', by: 'A programmers’ saying' }] },
  {
    title: 'Sellers moved, by group',
    blocks: [
      {
        kind: 'table',
        header: ['Group', 'Sellers', 'Moved', 'State'],
        align: ['left', 'right', 'right', 'center'],
        rows: [
          ['Small shops', '8,120', '100%', '완료'],
          ['Brands', '1,340', '64%', '진행 중'],
          ['Overseas', '610', '0%', '대기'],
        ],
      },
    ],
  },
  {
    title: 'Settling twice does no harm',
    blocks: [
      say(['The order’s ', { text: 'id', code: true }, ' is the key:']),
      {
        kind: 'code',
        text: 'async function settle(order) {\n  if (await ledger.has(order.id)) return;\n  await ledger.add(order.id, order.total);\n}',
      },
    ],
  },
  {
    title: 'Nobody is up at dawn',
    blocks: [
      ...bullets(['No night shift since May', 'Faults are fixed in working hours']),
      { kind: 'picture', data: png(560, 420), alt: 'The sun over hills' },
    ],
  },
  {
    title: 'What is left',
    blocks: [
      {
        kind: 'cards',
        cards: [
          card('Currencies', 'Fix the rate at the time of the order.'),
          card('Refunds', 'Settle partial refunds on the same day.'),
          card('Tax reports', 'Read from the new ledger.'),
          card('The old batch', 'Switch it off after one quiet month.'),
        ],
      },
    ],
  },
  {
    title: 'Placed by hand',
    placed: [
      { kind: 'shape', shape: 'rounded', x: 1.2, y: 2.8, w: 2.8, h: 1.4, text: 'Orders' },
      { kind: 'shape', shape: 'ellipse', fill: 'accent', x: 5.25, y: 2.6, w: 2.8, h: 1.8, text: 'Stream' },
      { kind: 'shape', shape: 'rounded', fill: 'cover', x: 9.3, y: 2.8, w: 2.8, h: 1.4, text: 'Ledger' },
      { kind: 'arrow', from: { x: 4, y: 3.5 }, to: { x: 5.25, y: 3.5 } },
      { kind: 'arrow', from: { x: 8.05, y: 3.5 }, to: { x: 9.3, y: 3.5 } },
      { kind: 'text', x: 4.15, y: 4.7, w: 5, h: 0.6, text: 'Kept for thirty days', size: 24, align: 'center' },
    ],
  },
];
