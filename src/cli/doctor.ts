import type { Command } from 'commander';
import type { DoctorOptions } from '../api/index.js';
import { addCommand, perform } from './command.js';

export function addDoctor(program: Command): void {
  const doctor = addCommand(program, {
    usage: 'doctor',
    description: 'check the set-up and name what is wrong with it',
    examples: ['doctor'],
  });
  perform(doctor, async (flags: DoctorOptions) => (await import('../setup/index.js')).doctor(flags));
}
