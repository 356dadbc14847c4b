"""Imports the modules that it is given, and then forks a Python program for each order.

It ends when its socket closes. An order is four files: the program's three streams, and a line
on which it is told what to run and answers with the pid and then the status.
"""

import gc
import importlib
import json
import os
import runpy
import signal
import socket
import sys
import traceback
from contextlib import suppress


def wait_for_orders(orders):
    """Returns only in a new process, with the files of its order."""
    orders.send(b".")
    with orders:
        while files := socket.recv_fds(orders, 1, 4)[1]:
            if not os.fork():
                return files
            for file in files:
                os.close(file)
            with suppress(ChildProcessError):
                while os.waitpid(-1, os.WNOHANG)[0]:
                    pass
    os._exit(0)


def fork_and_watch(line, streams):
    """Returns only in the program's process."""
    if pid := os.fork():
        try:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            for file in streams:
                os.close(file)
            line.send(b"%d" % pid)
            line.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        finally:
            os._exit(0)


def become(order, streams):
    for number, file in enumerate(streams):
        os.dup2(file, number)
        os.close(file)
    if order["new_session"]:
        os.setsid()
    os.chdir(order["cwd"])
    os.umask(order["umask"])
    os.environ.clear()
    os.environ.update(order["env"])
    match order["command"]:
        case [_, "-P", "-m", module, *arguments]:
            sys.argv = [module, *arguments]
            runpy.run_module(module, run_name="__main__", alter_sys=True)
        case [_, "-m", module, *arguments]:
            sys.argv = [module, *arguments]
            sys.path.insert(0, order["cwd"])
            runpy.run_module(module, run_name="__main__", alter_sys=True)
        case [python, "-P", script, *arguments] if python == sys.executable:
            sys.argv = [script, *arguments]
            runpy.run_path(script, run_name="__main__")
        case [script, *_]:
            sys.argv = order["command"]
            sys.path.insert(0, script.rpartition("/")[0])
            runpy.run_path(script, run_name="__main__")


def main(socket_number, *modules):
    orders = socket.socket(fileno=int(socket_number))
    gc.disable()
    try:
        for module in modules:
            importlib.import_module(module)
    except Exception:
        orders.send(traceback.format_exc()[-4000:].encode())
        raise
    gc.freeze()
    gc.enable()
    *streams, line_number = wait_for_orders(orders)
    with socket.socket(fileno=line_number) as line:
        order = json.loads(line.recv(1 << 18))
        fork_and_watch(line, streams)
    become(order, streams)


if __name__ == "__main__":
    main(*sys.argv[1:])
