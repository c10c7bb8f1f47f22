import signal
import threading

lock, local = threading.Lock(), threading.local()
barrier, ready = threading.Barrier(3), threading.Event()
results, shared = {}, 0


def squares(n):
    for i in range(n):
        yield i * i


def work(number):
    global shared
    local.number = number
    barrier.wait()
    total = 0
    for i in range(300):
        total += sum(map(lambda x: x % (number + 2), squares(i)))
        with lock:
            shared += 1
    results[threading.current_thread().name] = total, local.number


workers = [threading.Thread(target=work, args=(n,), name=f"worker {n}") for n in range(3)]
for worker in workers:
    worker.start()
for worker in workers:
    worker.join()
print(sorted(results.items()), shared, hasattr(local, "number"), threading.active_count())

# A thread that never blocks still lets the others run.
stop = False


def spin():
    ready.set()
    while not stop:
        pass


spinner = threading.Thread(target=spin)
spinner.start()
ready.wait()
stop = True
spinner.join()
print(spinner.is_alive(), lock.acquire(), lock.acquire(timeout=0.01))

threading.excepthook = lambda args: print(args.thread.name, repr(args.exc_value))
failing = threading.Thread(target=lambda: 1 / 0, name="failing")
failing.start()
failing.join()


def on_alarm(number, frame):
    raise TimeoutError(signal.Signals(number).name)


signal.signal(signal.SIGALRM, on_alarm)
for blocked in lock.acquire, lambda: max(iter(int, 1), key=lambda x: x):
    signal.setitimer(signal.ITIMER_REAL, 0.05)
    try:
        blocked()
    except TimeoutError as error:
        print(error)
