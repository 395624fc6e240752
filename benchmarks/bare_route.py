"""The peer for `load.py`: a FastAPI route that commits one row to SQLite, as durably as the room does."""

import argparse
import sqlite3
import threading

import uvicorn
from fastapi import FastAPI

app, turn = FastAPI(), threading.Lock()


@app.post("/rows/{text}")
def add_row(text: str):
    with turn:
        return {"row": database.execute("INSERT INTO rows VALUES (?)", (text,)).lastrowid}


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("file")
    parser.add_argument("--port", type=int)
    asked = parser.parse_args()
    database = sqlite3.connect(asked.file, isolation_level=None, check_same_thread=False)
    database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rows (text)")
    uvicorn.run(app, host="127.0.0.1", port=asked.port, log_level="warning", timeout_keep_alive=75)
