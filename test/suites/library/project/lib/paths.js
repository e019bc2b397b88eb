const path = require('node:path');

exports.MEMBER_STATE = path.join(__dirname, '..', '.auth', 'member.json');
