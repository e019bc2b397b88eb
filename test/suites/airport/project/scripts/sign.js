const { createHmac } = require('node:crypto');

const signature = createHmac('sha256', process.env.AIRPORT_SECRET).update(request.body).digest('hex');
request.headers['X-Signature'] = signature;
