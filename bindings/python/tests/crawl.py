"""Runs a crawl for test_scrapy.py, in a process of its own: a reactor starts only once."""

import pickle
import sys
from pathlib import Path

import scrapy
from scrapy.crawler import CrawlerProcess

job = Path(sys.argv[1])
settings, spider_settings, requests = pickle.loads(job.read_bytes())
responses = {}


class Spider(scrapy.Spider):
    name = "loopback"
    custom_settings = spider_settings

    async def start(self):
        for name, (url, meta) in requests.items():
            yield scrapy.Request(url, meta=meta, cb_kwargs={"name": name}, dont_filter=True)

    def parse(self, response, name):
        responses[name] = {
            "body": response.body,
            "text": getattr(response, "text", None),
            "encoding": getattr(response, "encoding", None),
            "length": response.headers.get("Content-Length"),
            "found": response.meta.get("metasplice_extraction"),
        }


quiet = {"TELNETCONSOLE_ENABLED": False, "HTTPPROXY_ENABLED": False, "LOG_LEVEL": "WARNING"}
process = CrawlerProcess({**settings, **quiet})
crawler = process.create_crawler(Spider)
process.crawl(crawler)
process.start()
job.write_bytes(pickle.dumps((responses, crawler.stats.get_stats())))
