const { ApiCheck, AssertionBuilder: is } = require('checkly/constructs');
const { group } = require('./group');

new ApiCheck('booking', {
  name: 'Booking',
  group,
  request: {
    method: 'POST',
    url: '{{GROUP_BASE_URL}}/bookings',
    headers: [{ key: 'Content-Type', value: 'application/x-www-form-urlencoded' }],
    bodyType: 'RAW',
    body: 'flight=AB123&seats=2',
    assertions: [
      is.statusCode().equals(200),
      is.jsonBody('$.state').equals('confirmed'),
      is.jsonBody('$.total').equals(120),
    ],
  },
});
