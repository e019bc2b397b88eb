import type { Report } from '../model/report.js';
import type { ReviewReport } from '../model/review.js';

/** Every format renders the report of `verify` and that of `review`. */
export type AnyReport = Report | ReviewReport;

export const isReview = (report: AnyReport): report is ReviewReport => 'checks' in report;
