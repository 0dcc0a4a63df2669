import { defineBrokerChange } from "./brokerChange";
import { api, bodyOf } from "./client";
import type { LiveReader } from "./liveLists";
import type { Address, Divert, Named, NewAddress, NewDivert } from "./schema.gen";

export const readAddresses: LiveReader<Address> = (id, query, signal) =>
  bodyOf(api.GET("/api/v1/clusters/{id}/addresses", { params: { path: { id }, query }, signal }));

export const readDiverts: LiveReader<Divert> = (id, query, signal) =>
  bodyOf(api.GET("/api/v1/clusters/{id}/diverts", { params: { path: { id }, query }, signal }));

export const createAddress = (id: string, body: NewAddress) =>
  defineBrokerChange((query) =>
    api.POST("/api/v1/clusters/{id}/addresses", { params: { path: { id }, query }, body }),
  );

export const createDivert = (id: string, body: NewDivert) =>
  defineBrokerChange((query) =>
    api.POST("/api/v1/clusters/{id}/diverts", { params: { path: { id }, query }, body }),
  );

export type RoutingList = "addresses" | "diverts";

export const deleteNamed = (id: string, list: RoutingList, body: Named) =>
  defineBrokerChange((query) =>
    api.POST(`/api/v1/clusters/{id}/${list}/delete`, { params: { path: { id }, query }, body }),
  );
