import { type CheckSubject, checkReport } from '@planproof/report';
import type { Io } from '../frame/io.js';
import { printJson, printReport, type ReportFormat } from '../terminal/print.js';

export function printVerdict(subject: CheckSubject, format: ReportFormat | 'json' | undefined, io: Io): void {
  if (format === 'json') printJson(subject.verdict, io);
  else printReport(checkReport(subject), format, io);
}
