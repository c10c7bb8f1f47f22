import asyncio
import concurrent.futures
import ctypes
import multiprocessing as mp
from multiprocessing import shared_memory

print("imported")


def square(x):
    return x * x


def work(queue, total, cells, barrier, name, i):
    barrier.wait()
    for _ in range(500):
        with total.get_lock():
            total.value += 1
    cells[i] = i + 0.5
    block = shared_memory.SharedMemory(name)
    block.buf[i] = 7 + i
    block.close()
    queue.put(square(i))


async def echo():
    async def serve(reader, writer):
        writer.write((await reader.readline()).upper())
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname())
        writer.write(b"ping\n")
        answers = await asyncio.gather(reader.read(), asyncio.to_thread(square, 3), asyncio.sleep(0.001, "slept"))
        writer.close()
        return answers


if __name__ == "__main__":
    with mp.Pool(2) as pool:
        print(pool.map(square, range(5)), list(pool.imap(square, range(3))), pool.starmap(pow, [(2, 3)]))
        try:
            pool.apply(square, ["x"])
        except TypeError as error:
            print(error)

    queue, total, cells = mp.Queue(), mp.Value("i", 5), mp.RawArray(ctypes.c_double, 3)
    barrier, block = mp.Barrier(2), shared_memory.SharedMemory(create=True, size=2)
    workers = [mp.Process(target=work, args=(queue, total, cells, barrier, block.name, i)) for i in range(2)]
    for worker in workers:
        worker.start()
    print(sorted(queue.get() for _ in workers), [worker.join() or worker.exitcode for worker in workers])
    print(total.value, cells[:], bytes(block.buf[:2]))
    block.close()
    block.unlink()

    lock = mp.Lock()
    print(lock.acquire(), lock.acquire(timeout=0.01), lock.acquire(False))
    for executor in concurrent.futures.ProcessPoolExecutor, concurrent.futures.ThreadPoolExecutor:
        with executor(2) as workers:
            print(list(workers.map(square, range(4))))
    with mp.Manager() as manager:
        print(dict(manager.dict(a=1)))
    print(asyncio.run(echo()), flush=True)
    with mp.get_context("spawn").Pool(1) as pool:
        print(pool.apply(square, [12]))
        pool.close()
        pool.join()
