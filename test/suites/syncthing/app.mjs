// Syncthing, with one shared folder and no peer. Its page keeps a long poll open.
import { serveFront, swap } from '../common/front.mjs';
import { fromConda } from '../common/install.mjs';
import { launch, readBuild, until } from '../common/launch.mjs';

const LOGGING = /^GET \/rest\/system\/(debug|loglevels)/;
const STATE = /^GET \/rest\/(db\/status|events)/;
const CONFIG = /^GET \/rest\/(config|events)/;
const FAULTS = {
  'debug-on': [swap(LOGGING, '"enabled": []', '"enabled": ["api"]'), swap(LOGGING, '"api": "INFO"', '"api": "DEBUG"')],
  'name-lost': swap(LOGGING, '"REST API"', '""'),
  'file-missed': swap(STATE, /"localFiles": 3/g, '"localFiles": 2'),
  'files-tenfold': swap(STATE, /"localFiles": 3/g, '"localFiles": 30'),
  'scan-fails': { on: /^POST \/rest\/db\/scan/, answer: { status: 500, body: 'No scan' } },
  'label-lost': swap(CONFIG, /"label": "Probe \w+"/g, '"label": ""'),
  'save-dead': swap(/^GET \S*editFolderModalView/, 'ng-click="saveFolder()"', ''),
  'remove-dead': swap(/^GET \S*removeFolderDialogView/, /ng-click="deleteFolder[^"]*"/, ''),
  'pause-dead': swap(/^GET \/(index.html)? /, /ng-click="setFolderPause\(folder.id, true\)"/, ''),
  'resume-dead': swap(/^GET \/(index.html)? /, /ng-click="setFolderPause\(folder.id, false\)"/, ''),
  'not-ignored': swap(/^GET \/rest\/db\/status/, '"localFiles": 2', '"localFiles": 3'),
  'too-many-ignored': swap(/^GET \/rest\/db\/status/, '"localFiles": 2', '"localFiles": 0'),
};
const { version, faults } = readBuild({ old: '1.30.0', new: '2.0.15' }, FAULTS);

const KEY = 'suite-key-of-the-office-share';
const OFF = ['globalAnnounceEnabled', 'localAnnounceEnabled', 'relaysEnabled', 'natEnabled', 'crashReportingEnabled'];
const config = (port) => `<configuration version="37">
  <folder id="invoices" label="Invoices" path="~/invoices" fsWatcherEnabled="false" rescanIntervalS="3600"></folder>
  <gui enabled="true" tls="false"><address>127.0.0.1:${port}</address><apikey>${KEY}</apikey></gui>
  <options>
    <listenAddress>tcp://127.0.0.1:0</listenAddress>
    ${OFF.map((name) => `<${name}>false</${name}>`).join('')}
    <urAccepted>-1</urAccepted><autoUpgradeIntervalH>0</autoUpgradeIntervalH><stunKeepaliveStartS>0</stunKeepaliveStartS>
    <startBrowser>false</startBrowser>
  </options>
</configuration>`;
const origin = await launch('/rest/noauth/health', (port) => ({
  command: [fromConda('syncthing', version), 'serve', '--home=.', '--no-browser', '--no-restart', '--no-upgrade'],
  env: { STMONITORED: '1' },
  files: {
    'config.xml': config(port),
    'invoices/.stfolder/marker': '',
    'invoices/january.txt': 'Paid',
    'invoices/february.txt': 'Due',
    'invoices/march.txt': 'Draft',
  },
}));
await until('the folder to be scanned', async () => {
  const status = await fetch(`${origin}/rest/db/status?folder=invoices`, { headers: { 'x-api-key': KEY } });
  return (await status.json()).localFiles === 3;
});
serveFront(origin, faults);
