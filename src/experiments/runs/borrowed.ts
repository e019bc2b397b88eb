// A page that waits under a fault asks for more than it did in the healthy run: its periodic refresh, or the script
// of an error page. The target answers those, which spares the fault a whole run there.
import type { Exchange, Recording } from '../../model/recording.js';
import { memo } from '../../support/memo.js';
import { isHealthy } from '../../traffic/calls.js';
import { headerOf, isFromPage, isStream } from '../../traffic/route.js';

/** Each address is asked once for all the replays of one healthy run. */
const askedFor = memo((_healthy: Recording) => new Map<string, Promise<Recording>>());

/** Another page is a way that the check has not been before, so that is left to the target altogether. */
const mayBorrow = (request: Exchange) =>
  request.method === 'GET' && isFromPage(request) && !headerOf(request.requestHeaders, 'accept')?.includes('html');

export const borrower =
  (healthy: Recording, target: { ask(request: Exchange): Promise<Recording> }) =>
  async (request: Exchange): Promise<Exchange | undefined> => {
    if (!mayBorrow(request)) return undefined;
    const asked = askedFor(healthy);
    const answers = asked.get(request.url) ?? target.ask(request);
    asked.set(request.url, answers);
    return (await answers).find((answer) => isHealthy(answer) && !isStream(answer));
  };
