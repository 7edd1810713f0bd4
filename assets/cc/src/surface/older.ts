// Names that the table lacks, in its form: those of Creator 3.0 to 3.7, and those that the engine
// has without declaring them.

import { TABLE } from './table';

/** `sys.LANGUAGE_ENGLISH` is the old name of `sys.Language.ENGLISH`. */
function flattened(prefix: string, row: string): string {
    const [, , members] = TABLE[`pal_system_info_enum_type_${row}`];
    return prefix + members.replaceAll(' ', ` ${prefix}`);
}

export const OLDER: Partial<Record<string, { statics?: string; members?: string }>> = {
    sys: {
        statics: [
            flattened('LANGUAGE_', 'language__Language'),
            flattened('OS_', 'operating_system__OS'),
            flattened('BROWSER_TYPE_', 'browser_type__BrowserType'),
            flattened('', 'platform__Platform'),
        ].join(' '),
    },
    cc: { statics: 'ConeColliderComponent:>ConeCollider' },
    Director: {
        members: `calculateDeltaTime:() getWinSize:()Size getWinSizeInPixels:()Size
            getRunningScene:()other getAnimationInterval:()number setAnimationInterval:()
            convertToGL:()Vec2 convertToUI:()Vec2 purgeCachedData:() setDepthTest:() setClearColor:()`,
    },
    Game: { members: 'collisionMatrix:array groupList:array onEngineInitedAsync:()' },
    Scheduler: { statics: 'PRIORITY_NON_SYSTEM:number' },
    AssetManager: { members: 'releaseUnusedAssets:() onAssetMissing:() offAssetMissing:()' },
    'AssetManager.Bundle': { members: 'config:other releaseUnusedAssets:()' },
    UIRenderer: {
        members: 'srcBlendFactor:number dstBlendFactor:number updateMaterial:() setRenderData:()',
    },
    Label: { members: 'contentWidth:number textStyle:other textLayout:other' },
    Mask: { members: 'graphics:other srcBlendFactor:number dstBlendFactor:number' },
    SpriteFrame: { members: 'uvHash:number getSamplerHash:()number' },
    Texture2D: { members: 'initialize:()' },
    EditBox: { members: 'update:()' },
    RichText: { members: 'start:()' },
    SafeArea: { members: 'onLoad:()' },
    'sp.Skeleton': { members: 'update:() setAnimationStateData:() updateAnimationCache:()' },
    'sp.SkeletonData': { members: 'isTexturesLoaded:()boolean ensureTexturesLoaded:()' },
    'dragonBones.ArmatureDisplay': { members: 'update:() syncAttachedNode:()' },
    'dragonBones.DragonBonesAsset': { members: 'getArmatureEnum:()other getAnimsEnum:()other' },
};
