import { existsSync, readFileSync } from 'node:fs';

const BYTES_PER_KIBIBYTE = 1024;
const LINUX_STATUS_FILE = '/proc/self/status';

/** On Linux `maxRSS` starts at the size of the parent process, so the kernel's own mark is read. */
export function peakResidentBytes(): number {
  if (!existsSync(LINUX_STATUS_FILE)) {
    return BYTES_PER_KIBIBYTE * process.resourceUsage().maxRSS;
  }
  const kibibytes = /VmHWM:\s*(\d+)/.exec(readFileSync(LINUX_STATUS_FILE, 'utf8'))?.[1];
  return BYTES_PER_KIBIBYTE * Number(kibibytes);
}
