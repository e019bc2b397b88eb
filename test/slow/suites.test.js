// A sample of the labelled suites, for mechanisms that only a whole verification shows.
import { sealOutage } from '../../scripts/lib/as-sibling.mjs';
import { testSamples } from '../support/samples.js';

await testSamples({
  airport:
    '^(bag/(moved|higher-fee|sends)|board/items$|cargo/|flight/unwrapped|lounge/(whole-name-|empty|host)|security/app-fixed|weather/)',
  allotment:
    '^(handles/counted|looks/(by-class|either)|sums/than|fits/by|counts/no-|doubles|limit|capitals|slow|states/foc)',
  apiary: '^(door/|label/|refusals/(plain|together|rejects)|quote/worked|harvest/client|session/serial|report/parsed$)',
  bakery:
    '^(stock/(two-more|difference)|address/|pay/|counter/(as-text|other-filter|ticks-it)|menu/(plainer|other-order)|due/sibling-address-merged)',
  bazaar: '^(toast|shuffled|hash)/',
  caterer: '^(plan/by|delete/(confirmed|gone)|stock/scrolled|price/|guests/by)',
  courier: '^(outage/same|watch/once|rota/not|help/awaited)',
  clinic: 'enter-to-send|tabs/(only-if-any|tab-if)',
  depot:
    '^(page/(text-shortened|text-as-pattern|ban-lifted)|api/(sum-restated|rate-in|bans-apart)|receipt/(class|wait)|profile/)',
  ferry: '^(sign-out|own-row|gone|load|save|fare)/',
  florist: '^(login/(texts|split)|cart/cells|search/roles|orders/(table|read|head)|catalogue/shapes)',
  fleet: 'vehicles-v2/follow|fuel-500/sibling',
  harbour:
    '^(share/polled|clock/early-look|mobile/by-address|amend/(fills|hovers)|services/follows|soap/|rejects/always|survey/sum-topped-up|token/)',
  forum: '^(drafts/any-order|profile/only-name|mocked/|any-badge/|suffix/|member/none-left)',
  garage: '^(quote/(terms|cookie|stored)|book/|bay/)',
  gradio: '^manifest/as-a-tab',
  gym: '^(sent|listeners|own-page|to-header)/',
  helpdesk: '^api-v2/client-and-spec',
  hostel: '^(current|gone|role|stars|option|if-match|extras)/',
  'json-server': '^(book/id|author/|order/(text-id|sent-from)|notes/removed|removal/)',
  jupyterhub: '^(revoke/(app-fixed|other-scheme)|server/by-role|home/(plain|only)|form-api/no-password)',
  kennels: '^(settings|outage)/anew',
  larder: '^(stored/(as-a|over)|draft/(read|other-field)|keys|steady/as-an|label/in)',
  library: '^confirm-step/(accept|note)',
  market: 'renamed/',
  mlflow: '^(runs/own-tab|registry/straight)',
  nomad: '^(sign-in/(signs-out|past)|services/ticked|live/by-role)',
  oidc: '^(replay-api/proof-key|redirect-api/resolved|courier-api/(end-from|quite|other))',
  planner:
    '^(column/left|secret|in-place/marked|newest/any|tabbing|calls/(listed|by-its)|saved|outage|old-form|tour/split)',
  prometheus:
    '^(alerts/(all-ok|one-page-only)|federate/renamed|refusals/not-ok|stock/(renamed|above-zero)|targets/age|traffic/renamed)',
  rabbitmq: '^(tags-api/(as-a|at-least|first-admin)|redeclare-api/shorter|removal-api/|lifecycle-page/hidden)',
  'react-admin': '^(edit/no-star|bulk/small-one)',
  streamlit: '^(metrics/by-its|files/new-id)',
  studio: '^(classes|class-gone|twice|long-link|focus|stored|shadow|cleared|address-read)/',
  toolshed: '^(svelte-borrow/renamed|trpc-reviews/moved|htmx-(extend/no-wait|reviews/moved|return/gone))',
  traefik: '^(sticky/(as-a|own|by)|limit/(one|warmed)|redirect/followed|cors/(no-property|capitals))',
  vault:
    '^(token/(new-|any-|asks-as|revokes)|forged/|versions/empty|till/|certificate/(with|of-)|wrapping/new|health/(two|any-end))',
  waterworks: '^(every/(or-|but-)|limits/|log/|problems/(lag-if|three)|totals/as-a-length)',
  widgets:
    '^(fleet/by-row|members/page-two|boat/(by-class|old)|consent/(decoded|listens)|berths/as-a|rules/opened|duties/by-(hand|its-b))',
  windfarm: '^(rows/text-read|texts/(oil|stopped)|scraped/(one-|no-)|pictures/(map|no-width|alt))',
  theatre: '^(popup/popup|cookie|drag|upload|scroll|matcher|schema/(renamed|no-minimum))',
});

await testSamples({ garage: '^(parts/(limit|capital|fresh)|bay/)', hostel: 'every-bed/' }, sealOutage);
