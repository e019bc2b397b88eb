import type { Incident } from '../../model/incident.js';
import type { Recording } from '../../model/recording.js';
import { LIMITS, oversizedNote } from '../../support/limits.js';

/** A bundle is read back without its oversized bodies, so it is written without them, and its notes say so. */
export function withinBodyLimit(incident: Incident): Incident {
  const notes = new Set(incident.manifest.notes);
  const limited = (recording: Recording): Recording =>
    recording.map((exchange) => {
      const fits = (body: Buffer | null) => {
        if (!body || body.length <= LIMITS.bodyBytes) return true;
        notes.add(oversizedNote(exchange));
        return false;
      };
      return {
        ...exchange,
        requestBody: fits(exchange.requestBody) ? exchange.requestBody : Buffer.alloc(0),
        responseBody: fits(exchange.responseBody) ? exchange.responseBody : null,
      };
    });
  const [failing, passing] = [limited(incident.failing), incident.passing && limited(incident.passing)];
  return { ...incident, failing, passing, manifest: { ...incident.manifest, notes: [...notes] } };
}
