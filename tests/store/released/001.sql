BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'scorekeeper','001_matches','2026-12-25 05:20:53.894712+00:00');
CREATE TABLE changes (
            match_id INTEGER NOT NULL REFERENCES matches,
            revision INTEGER NOT NULL,
            at REAL NOT NULL,
            action TEXT NOT NULL,
            who TEXT NOT NULL,  -- the player that the phone said it was, or ''
            phone INTEGER NOT NULL,
            round_number INTEGER,  -- as it was at the time
            target INTEGER,  -- the revision that was undone or restored
            PRIMARY KEY (match_id, revision)
        ) WITHOUT ROWID;
INSERT INTO "changes" VALUES(1,1,1.79817605402077078814e+09,'import','',1,NULL,NULL);
INSERT INTO "changes" VALUES(1,2,1.79817605422142410276e+09,'save','',1,1,NULL);
INSERT INTO "changes" VALUES(1,3,1.7981760542266690731e+09,'remove','',1,2,NULL);
INSERT INTO "changes" VALUES(1,4,1.79817605437794494635e+09,'undo','',1,2,3);
INSERT INTO "changes" VALUES(1,5,1.7981760543904378414e+09,'undo','',1,1,2);
INSERT INTO "changes" VALUES(2,1,1.79817605439948511127e+09,'import','',1,NULL,NULL);
INSERT INTO "changes" VALUES(2,2,1.79817605448206686976e+09,'save','',1,1,NULL);
INSERT INTO "changes" VALUES(2,3,1.79817605448714137083e+09,'remove','',1,2,NULL);
INSERT INTO "changes" VALUES(2,4,1.79817605450236821175e+09,'undo','',1,2,3);
INSERT INTO "changes" VALUES(2,5,1.79817605451651358608e+09,'undo','',1,1,2);
CREATE TABLE entries (
            match_id INTEGER NOT NULL,
            revision INTEGER NOT NULL,
            round_id INTEGER NOT NULL,  -- 0 for the set-up
            slot TEXT NOT NULL,
            body TEXT,  -- JSON; NULL takes the entry back
            PRIMARY KEY (match_id, revision, round_id, slot),
            FOREIGN KEY (match_id, revision) REFERENCES changes
        ) WITHOUT ROWID;
INSERT INTO "entries" VALUES(1,1,0,'setup','{"first_dealer": 0, "options": {"pendorchos": "per_team", "target": 7000}, "sides": [{"name": "Nosotros", "players": ["Ana", "Beto"]}, {"name": "Ellos", "players": ["Caro", "Dani"]}]}');
INSERT INTO "entries" VALUES(1,1,1,'ending-0','{"closed_by": 1, "took_pendorcho": [0, 1]}');
INSERT INTO "entries" VALUES(1,1,1,'hand-0','{"points": 25}');
INSERT INTO "entries" VALUES(1,1,1,'hand-2','{"points": 40}');
INSERT INTO "entries" VALUES(1,1,1,'hand-3','{"points": 15}');
INSERT INTO "entries" VALUES(1,1,1,'table-0','{"points": 215, "pure": 0, "impure": 1}');
INSERT INTO "entries" VALUES(1,1,1,'table-1','{"points": 340, "pure": 1, "impure": 0}');
INSERT INTO "entries" VALUES(1,1,2,'ending-0','{"closed_by": 0, "took_pendorcho": [0]}');
INSERT INTO "entries" VALUES(1,1,2,'hand-1','{"left": "3 8 J 2"}');
INSERT INTO "entries" VALUES(1,1,2,'hand-2','{"left": "4 Q A"}');
INSERT INTO "entries" VALUES(1,1,2,'hand-3','{"left": "6 6 9"}');
INSERT INTO "entries" VALUES(1,1,2,'table-0','{"melds": ["3-9H", "Kx6 JK", "8-KS", "5x5", "9C 10C JC 2* KC", "Ax5"]}');
INSERT INTO "entries" VALUES(1,1,2,'table-1','{"melds": ["4-7D", "Qx3", "10x3"]}');
INSERT INTO "entries" VALUES(1,2,1,'hand-0','{"left": "9"}');
INSERT INTO "entries" VALUES(1,3,2,'removed','true');
INSERT INTO "entries" VALUES(1,4,2,'removed',NULL);
INSERT INTO "entries" VALUES(1,5,1,'hand-0','{"points": 25}');
INSERT INTO "entries" VALUES(2,1,0,'setup','{"first_dealer": 0, "options": {"decks": 2, "five_kings": "total", "runs": "any_suit"}, "sides": [{"name": "Lisa", "players": ["Lisa"]}, {"name": "Olle", "players": ["Olle"]}, {"name": "Lena", "players": ["Lena"]}, {"name": "Juan", "players": ["Juan"]}]}');
INSERT INTO "entries" VALUES(2,1,1,'hand-0','{"melds": ["9 9 9"], "left": "K"}');
INSERT INTO "entries" VALUES(2,1,1,'hand-1','{"melds": ["5 6 7 8 JK"], "left": ""}');
INSERT INTO "entries" VALUES(2,1,1,'hand-2','{"cards": "JK 4 5 Q"}');
INSERT INTO "entries" VALUES(2,1,1,'hand-3','{"points": 8}');
INSERT INTO "entries" VALUES(2,1,2,'hand-0','{"points": 12}');
INSERT INTO "entries" VALUES(2,1,2,'hand-1','{"points": 9}');
INSERT INTO "entries" VALUES(2,1,2,'hand-2','{"points": 0}');
INSERT INTO "entries" VALUES(2,1,2,'hand-3','{"left": "4 J"}');
INSERT INTO "entries" VALUES(2,1,3,'hand-0','{"points": 7}');
INSERT INTO "entries" VALUES(2,1,3,'hand-1','{"five_kings": true}');
INSERT INTO "entries" VALUES(2,1,3,'hand-2','{"points": 21}');
INSERT INTO "entries" VALUES(2,1,3,'hand-3','{"points": 5}');
INSERT INTO "entries" VALUES(2,1,4,'hand-0','{"left": ""}');
INSERT INTO "entries" VALUES(2,1,4,'hand-1','{"left": "9 K"}');
INSERT INTO "entries" VALUES(2,1,4,'hand-2','{"left": "JK 4 4"}');
INSERT INTO "entries" VALUES(2,1,4,'hand-3','{"left": "7 10 Q"}');
INSERT INTO "entries" VALUES(2,2,1,'hand-0','{"left": "9"}');
INSERT INTO "entries" VALUES(2,3,2,'removed','true');
INSERT INTO "entries" VALUES(2,4,2,'removed',NULL);
INSERT INTO "entries" VALUES(2,5,1,'hand-0','{"melds": ["9 9 9"], "left": "K"}');
CREATE TABLE matches (
            id INTEGER PRIMARY KEY,
            token TEXT NOT NULL UNIQUE,
            watch_token TEXT NOT NULL UNIQUE,
            request_key TEXT NOT NULL UNIQUE,  -- so that a double tap starts one match
            game TEXT NOT NULL,
            played_on TEXT NOT NULL,
            created_at REAL NOT NULL,
            changed_at REAL NOT NULL,
            version INTEGER NOT NULL DEFAULT 0,  -- its latest revision
            deleted INTEGER NOT NULL DEFAULT 0,
            rematch_id INTEGER REFERENCES matches
        );
INSERT INTO "matches" VALUES(1,'pendorcho','watch-pendorcho','pendorcho','pendorcho','2026-12-25',1.79817605402054762845e+09,1.7981760543904378414e+09,5,0,NULL);
INSERT INTO "matches" VALUES(2,'pentarex','watch-pentarex','pentarex','pentarex','2026-12-25',1.79817605439938378334e+09,1.79817605451651358608e+09,5,0,NULL);
CREATE TABLE phones (
            browser TEXT NOT NULL,
            match_id INTEGER NOT NULL REFERENCES matches,
            number INTEGER NOT NULL,  -- in order of joining
            seat INTEGER,
            introduced INTEGER NOT NULL,  -- it needs no asking whose it is
            PRIMARY KEY (browser, match_id)
        ) WITHOUT ROWID;
INSERT INTO "phones" VALUES('browser',1,1,NULL,1);
INSERT INTO "phones" VALUES('browser',2,1,NULL,1);
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX matches_created_at ON matches (created_at);
CREATE INDEX matches_changed_at ON matches (changed_at);
CREATE INDEX phones_match ON phones (match_id);
COMMIT;
