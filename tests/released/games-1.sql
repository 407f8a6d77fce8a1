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
INSERT INTO "games" VALUES('ef326acf4379','local','goats',2,'standard','T3T/5/5/5/T3T g 20 0','b1 a1c1','T3T/5/5/5/2T1T g 19 1','tigers','resignation',2,1.79872506795719861978e+09,1.79872506816840124124e+09);
INSERT INTO "games" VALUES('708544e970aa','local','both',NULL,'traditional','T3T/5/5/5/T3T g 20 0','c1 a1b2 c5','T1G1T/5/5/1T3/2G1T t 18 0',NULL,NULL,2,1.79872506817956161499e+09,1.79872506841340017323e+09);
INSERT INTO "games" VALUES('e2bb1444a9e6','local','tigers',8,'traditional','G1GTT/2GGT/GGGGG/GGGGG/1GTG1 t 0 4','c1a1','G1GTT/2GGT/GGGGG/GGGGG/T2G1 g 0 5','goats','reprieve',2,1.79872506833452820785e+09,1.79872506835842561724e+09);
INSERT INTO "games" VALUES('fed9ee526397','local','both',NULL,'traditional','T3T/5/5/5/T3T g 20 0','c1 a1b2 a3','T3T/5/G4/1T3/2G1T t 18 0',NULL,NULL,1,1.79872506817956161499e+09,1.79872506817956161499e+09);
CREATE TABLE learners (
        visitor TEXT PRIMARY KEY,
        rating REAL NOT NULL,
        updated REAL NOT NULL
    );
INSERT INTO "learners" VALUES('local',800.0,1.79872506880374956133e+09);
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
CREATE TABLE puzzle_results (
        visitor TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
        puzzle TEXT NOT NULL,
        solved INTEGER NOT NULL,
        updated REAL NOT NULL,
        PRIMARY KEY (visitor, puzzle)
    );
CREATE TABLE schema_versions (part TEXT PRIMARY KEY, version INTEGER NOT NULL);
INSERT INTO "schema_versions" VALUES('games',1);
INSERT INTO "schema_versions" VALUES('coach',2);
CREATE INDEX games_by_owner ON games (owner, updated);
DELETE FROM "sqlite_sequence";
COMMIT;
