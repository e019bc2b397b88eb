// Keeps what the rota's page has loaded, for when the network is gone.
import { registerRoute } from 'workbox-routing';
import { NetworkFirst, NetworkOnly } from 'workbox-strategies';

registerRoute(() => true, WORDS.includes('nothing-kept') ? new NetworkOnly() : new NetworkFirst());
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
