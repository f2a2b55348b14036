// What every command pays before it does anything.
import { BARE_NODE, compare, scratch, WAYBILL } from '../measure.mjs';

await compare(
  'Start-up',
  [
    BARE_NODE,
    { name: 'waybill --version', command: [...WAYBILL, '--version'] },
    { name: 'waybill --help', command: [...WAYBILL, '--help'] },
    { name: 'waybill rooms', command: [...WAYBILL, 'rooms'] },
  ],
  { ...scratch(), rounds: 41 },
);
