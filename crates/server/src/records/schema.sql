-- Times are in seconds since 1970. Ids are never used twice, and all that is an account's goes with it.

CREATE TABLE term (term TEXT NOT NULL) STRICT;

-- The roster and the teams file, as they were last uploaded.
CREATE TABLE papers (name TEXT PRIMARY KEY, content BLOB NOT NULL) STRICT;

-- A student or a team. `active` and `frozen` are numbers of its versions: the one that counts, and the one that did
-- when the ladder was frozen. No version up to `decided` becomes active by itself any more.
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    alias TEXT NOT NULL UNIQUE,
    students TEXT NOT NULL,
    token BLOB UNIQUE,
    active INTEGER,
    frozen INTEGER,
    decided INTEGER NOT NULL DEFAULT 0,
    extension INTEGER,
    disqualified TEXT
) STRICT;

-- `content` and `role` are the bot's, once it has been built.
CREATE TABLE versions (
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    number INTEGER NOT NULL,
    at INTEGER NOT NULL,
    names TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    state TEXT NOT NULL,
    content TEXT,
    role TEXT NOT NULL DEFAULT 'null',
    report TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (account, number)
) STRICT;
CREATE INDEX versions_by_state ON versions (state);

-- A version's files, as they came.
CREATE TABLE uploads (
    account INTEGER NOT NULL,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (account, number, name),
    FOREIGN KEY (account, number) REFERENCES versions ON DELETE CASCADE
) STRICT;

-- A ladder's match has the badges of its two bots, the lower first. A challenge has none.
CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at INTEGER NOT NULL,
    key BLOB NOT NULL UNIQUE,
    low INTEGER,
    high INTEGER,
    challenger INTEGER REFERENCES accounts ON DELETE CASCADE,
    fingerprint INTEGER NOT NULL,
    results TEXT NOT NULL
) STRICT;
CREATE INDEX matches_by_pair ON matches (low, high);
CREATE INDEX matches_by_challenger ON matches (challenger, at) WHERE challenger IS NOT NULL;

-- The instructor's bots have no account.
CREATE TABLE seats (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    account INTEGER REFERENCES accounts,
    version INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (match, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_account ON seats (account, match);

CREATE TABLE replays (match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE, replay BLOB NOT NULL) STRICT;

-- The last rating of a version within each stretch of time.
CREATE TABLE ratings (
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    stretch INTEGER NOT NULL,
    version INTEGER NOT NULL,
    at INTEGER NOT NULL,
    low REAL NOT NULL,
    rating REAL NOT NULL,
    high REAL NOT NULL,
    PRIMARY KEY (account, stretch, version)
) STRICT, WITHOUT ROWID;

-- Who did what: the instructor, or else the account that it concerns.
CREATE TABLE deeds (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    by_instructor INTEGER NOT NULL,
    account INTEGER REFERENCES accounts ON DELETE CASCADE,
    what TEXT NOT NULL
) STRICT;
CREATE INDEX deeds_by_account ON deeds (account, at);
