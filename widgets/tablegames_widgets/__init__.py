"""Every front end of tablegames: boards, labs, charts, the server and the command line."""
