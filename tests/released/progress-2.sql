BEGIN TRANSACTION;
CREATE TABLE games (
        id TEXT PRIMARY KEY,
        owner TEXT NOT NULL,
        side TEXT NOT NULL,
        level INTEGER,
        rules TEXT NOT NULL,
        start TEXT NOT NULL,
        moves TEXT NOT NULL,
        position TEXT NOT NULL,
        winner TEXT,
        reason TEXT,
        revision INTEGER NOT NULL,
        created REAL NOT NULL,
        updated REAL NOT NULL
    );
CREATE TABLE learners (
        visitor TEXT PRIMARY KEY,
        rating REAL NOT NULL,
        updated REAL NOT NULL
    );
INSERT INTO "learners" VALUES('local',7.17175549568670248849e+02,1.79872684112737083435e+09);
CREATE TABLE lesson_steps (
        visitor TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
        step TEXT NOT NULL,
        PRIMARY KEY (visitor, step)
    );
INSERT INTO "lesson_steps" VALUES('local','place');
CREATE TABLE missed_ideas (
        visitor TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
        position TEXT NOT NULL,
        idea TEXT NOT NULL,
        updated REAL NOT NULL,
        UNIQUE (visitor, position)
    );
INSERT INTO "missed_ideas" VALUES('local','T3T/5/5/5/T3T g 20 0','fork',1.79872684111350679392e+09);
CREATE TABLE mistakes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        visitor TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
        rules TEXT NOT NULL,
        position TEXT NOT NULL,
        played TEXT NOT NULL,
        better TEXT NOT NULL,
        streak INTEGER NOT NULL DEFAULT 0,
        due REAL,
        UNIQUE (visitor, rules, position)
    );
INSERT INTO "mistakes" VALUES(1,'local','traditional','T3T/5/5/5/T3T g 20 0','b1','c1 a3',0,1.79872684111342740062e+09);
CREATE TABLE puzzle_results (
        visitor TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
        puzzle TEXT NOT NULL,
        solved INTEGER NOT NULL,
        updated REAL NOT NULL,
        PRIMARY KEY (visitor, puzzle)
    );
INSERT INTO "puzzle_results" VALUES('local','00000a257ffa21',1,1.79872684107120537752e+09);
INSERT INTO "puzzle_results" VALUES('local','00000a457ff21c',0,1.79872684110500907902e+09);
CREATE TABLE schema_versions (part TEXT PRIMARY KEY, version INTEGER NOT NULL);
INSERT INTO "schema_versions" VALUES('games',1);
INSERT INTO "schema_versions" VALUES('coach',2);
CREATE INDEX games_by_owner ON games (owner, updated);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('mistakes',1);
COMMIT;
