const { ApiCheck, AssertionBuilder: is } = require('checkly/constructs');
const { group } = require('./group');

new ApiCheck('weather', {
  name: 'Weather',
  group,
  request: {
    method: 'GET',
    url: '{{GROUP_BASE_URL}}/weather',
    assertions: [
      is.statusCode().equals(200),
      is.textBody('<sky>(.*)</sky>').equals('clear'),
      is.textBody('<wind>(.*)</wind>').lessThan(40),
    ],
  },
});
