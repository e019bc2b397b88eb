import axios from 'axios';

// Checkly gives a setup script the request that it is about to send.
declare const request: { headers: Record<string, string> };

const session = await axios.post(`${process.env.ENVIRONMENT_URL}/api/session`, {
  user: `${process.env.TEST_USER}-api`,
});
request.headers.Authorization = `Bearer ${session.data.token}`;
