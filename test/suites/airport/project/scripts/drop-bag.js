const axios = require('axios');

const { data } = await axios.post(`${process.env.ENVIRONMENT_URL}/bags`, { kilos: 23.5 });
request.queryParameters.tag = data.tag;
process.env.BAG_TAG = data.tag;
